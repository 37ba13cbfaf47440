#include "classfile/storage/zip_directory.hpp"

#include <zip.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

namespace clinit::classfile {
namespace {

using Handle = std::unique_ptr<zip_t, void (*)(zip_t*)>;

[[noreturn]] void corrupt(const std::string& cause) {
    throw ReadError("corrupt archive: its central directory cannot be read (" + cause + ")");
}

/// Shows libzip an archive that is all zeros up to its central directory, which hides the end records of nested
/// archives from libzip's own search.
class DirectorySource {
public:
    DirectorySource(std::span<const std::uint8_t> directory, const ZipBounds& bounds)
        : directory_(directory), directory_offset_(bounds.directory - bounds.start), size_(bounds.end - bounds.start) {}

    /// The source must outlive the handle.
    Handle open() {
        zip_error_t error;
        zip_error_init(&error);
        const auto callback = [](void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
            return static_cast<DirectorySource*>(self)->serve(data, length, command);
        };
        zip_source_t* source = zip_source_function_create(callback, this, &error);
        if (source == nullptr) throw std::bad_alloc();
        if (zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error)) return {archive, zip_discard};
        zip_source_free(source);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        corrupt(cause);
    }

private:
    zip_int64_t serve(void* data, zip_uint64_t length, zip_source_cmd_t command) {
        switch (command) {
            case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
            case ZIP_SOURCE_OPEN:
            case ZIP_SOURCE_CLOSE:
            case ZIP_SOURCE_FREE: return 0;
            case ZIP_SOURCE_READ: return static_cast<zip_int64_t>(read({static_cast<std::uint8_t*>(data), length}));
            case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(position_);
            case ZIP_SOURCE_SEEK: {
                const zip_int64_t target = zip_source_seek_compute_offset(position_, size_, data, length, &error_);
                if (target < 0) return -1;
                position_ = static_cast<std::uint64_t>(target);
                return 0;
            }
            case ZIP_SOURCE_STAT: {
                auto* status = static_cast<zip_stat_t*>(data);
                status->size = size_;
                status->valid |= ZIP_STAT_SIZE;
                return sizeof(zip_stat_t);
            }
            case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, length);
            default: zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0); return -1;
        }
    }

    std::size_t read(std::span<std::uint8_t> into) {
        into = into.first(std::min<std::uint64_t>(into.size(), size_ - position_));
        const std::uint64_t from = std::max(position_, directory_offset_);
        const std::uint64_t to = std::min(position_ + into.size(), directory_offset_ + directory_.size());
        if (to - from != into.size()) std::ranges::fill(into, 0);
        if (from < to) std::copy_n(&directory_[from - directory_offset_], to - from, &into[from - position_]);
        position_ += into.size();
        return into.size();
    }

    std::span<const std::uint8_t> directory_;
    std::uint64_t directory_offset_;
    std::uint64_t size_;
    std::uint64_t position_ = 0;
    zip_error_t error_{};
};

/// The local header offset of a directory header. Past 4 GiB it is in the zip64 extra field, after whichever sizes
/// overflowed too (APPNOTE.TXT 4.5.3).
std::uint64_t header_offset(const std::uint8_t* header, std::span<const std::uint8_t> extra) {
    const auto overflows = [&](std::size_t field) { return load_little_endian(header + field, 4) == 0xFFFFFFFF; };
    while (overflows(42) && extra.size() >= 4) {
        const std::size_t at = 4 + (overflows(20) ? 8 : 0) + (overflows(24) ? 8 : 0);
        const std::size_t size = std::min<std::size_t>(4 + load_little_endian(&extra[2], 2), extra.size());
        if (load_little_endian(extra.data(), 2) == 1 && at + 8 <= size) return load_little_endian(&extra[at], 8);
        extra = extra.subspan(size);
    }
    return load_little_endian(header + 42, 4);
}

/// The one thing about its entries that libzip does not tell. This also counts them before libzip allocates for each:
/// the end record's own count may have wrapped around, or may lie.
std::vector<std::uint64_t> header_offsets(const Bytes& directory) {
    constexpr std::size_t kFixedSize = 46;
    std::vector<std::uint64_t> offsets;
    for (std::size_t at = 0;
         at + kFixedSize <= directory.size() && directory.text().substr(at).starts_with("PK\1\2");) {
        const std::uint8_t* header = directory.data() + at;
        const std::size_t extra = at + kFixedSize + load_little_endian(header + 28, 2);
        const std::size_t extra_size = load_little_endian(header + 30, 2);
        at = extra + extra_size + load_little_endian(header + 32, 2);
        if (at <= directory.size())
            offsets.push_back(header_offset(header, directory.span().subspan(extra, extra_size)));
    }
    return offsets;
}

}  // namespace

ZipDirectory read_zip_directory(const Extent& file, const ZipBounds& bounds, Allowance& allowance) {
    allowance.inflated_bytes.spend(bounds.comment - bounds.directory);
    const Bytes bytes = file.read(bounds.directory, bounds.comment - bounds.directory);
    const std::vector<std::uint64_t> offsets = header_offsets(bytes);
    allowance.entries.spend(offsets.size());
    DirectorySource source(bytes.span(), bounds);
    const Handle archive = source.open();
    if (!std::cmp_equal(zip_get_num_entries(archive.get(), 0), offsets.size())) corrupt("wrong number of entries");

    ZipDirectory directory;
    directory.entries.reserve(offsets.size());
    directory.paths.reserve(bytes.size());
    for (std::size_t index = 0; index < offsets.size(); ++index) {
        zip_stat_t status;
        if (zip_stat_index(archive.get(), index, ZIP_FL_ENC_RAW, &status) != 0) corrupt(zip_strerror(archive.get()));
        const std::string_view path = status.name;
        directory.paths += path;
        directory.entries.push_back({offsets[index], status.comp_size, status.size, status.crc,
                                     static_cast<std::uint32_t>(path.size()), status.comp_method,
                                     status.encryption_method != ZIP_EM_NONE});
    }
    directory.paths.shrink_to_fit();
    return directory;
}

}  // namespace clinit::classfile
