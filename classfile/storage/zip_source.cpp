#include "classfile/storage/zip_source.hpp"

#include <algorithm>
#include <utility>

namespace clinit::classfile {

ZipSource::ZipSource(const Extent& file, const ZipBounds& bounds, Allowance& allowance)
    : bytes_(file.slice(bounds.start, bounds.end - bounds.start)), directory_offset_(bounds.directory - bounds.start) {
    allowance.inflated_bytes.spend(bounds.comment - bounds.directory);
    directory_ = file.read(bounds.directory, bounds.comment - bounds.directory);
    allowance.entries.spend(count_zip_entries(directory_));
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_function_create(dispatch, this, &error);
    if (source == nullptr) throw std::bad_alloc();
    handle_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    directory_ = {};
    if (handle_) return;
    zip_source_free(source);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw ReadError("corrupt archive: its central directory cannot be read (" + cause + ")");
}

std::uint64_t ZipSource::locate(std::uint64_t entry) {
    phase_ = Phase::EntryHeader;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(handle(), entry, ZIP_FL_COMPRESSED),
                                                                 zip_fclose);
    phase_ = Phase::EntryData;
    std::uint8_t first_byte = 0;
    if (file && zip_fread(file.get(), &first_byte, 1) == 1) return last_read_;
    throw ReadError(read_failure_.empty() ? "corrupt archive: the entry's header cannot be read"
                                          : std::exchange(read_failure_, {}));
}

zip_int64_t ZipSource::dispatch(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& source = *static_cast<ZipSource*>(self);
    try {
        return source.serve(data, length, command);
    } catch (const ReadError& error) {
        source.read_failure_ = error.what();
        zip_error_set(&source.error_, ZIP_ER_READ, 0);
        return -1;
    }
}

zip_int64_t ZipSource::serve(void* data, zip_uint64_t length, zip_source_cmd_t command) {
    switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_OPEN:
        case ZIP_SOURCE_CLOSE:
        case ZIP_SOURCE_FREE: return 0;
        case ZIP_SOURCE_READ: return static_cast<zip_int64_t>(read({static_cast<std::uint8_t*>(data), length}));
        case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(position_);
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t target = zip_source_seek_compute_offset(position_, bytes_.size(), data, length, &error_);
            if (target < 0) return -1;
            position_ = static_cast<std::uint64_t>(target);
            return 0;
        }
        case ZIP_SOURCE_STAT: {
            auto* status = static_cast<zip_stat_t*>(data);
            status->size = bytes_.size();
            status->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        }
        case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, length);
        default: zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0); return -1;
    }
}

std::size_t ZipSource::read(std::span<std::uint8_t> into) {
    into = into.first(std::min<std::uint64_t>(into.size(), bytes_.size() - position_));
    switch (phase_) {
        case Phase::Directory: read_directory(into); break;
        case Phase::EntryHeader: bytes_.read_into(position_, into); break;
        case Phase::EntryData: std::ranges::fill(into, 0); break;
    }
    last_read_ = std::exchange(position_, position_ + into.size());
    return into.size();
}

// All else reads as zeros, which hides the end records of nested archives and comments from libzip's own search.
void ZipSource::read_directory(std::span<std::uint8_t> into) const {
    const std::uint64_t from = std::max(position_, directory_offset_);
    const std::uint64_t to = std::min(position_ + into.size(), directory_offset_ + directory_.size());
    if (to - from != into.size()) std::ranges::fill(into, 0);
    if (from < to)
        std::copy_n(directory_.data() + (from - directory_offset_), to - from, into.data() + (from - position_));
}

}  // namespace clinit::classfile
