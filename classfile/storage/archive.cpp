#include <fmt/core.h>
#include <libdeflate.h>
#include <zip.h>

#include <algorithm>

#include "classfile/storage/inflate.hpp"
#include "classfile/storage/store.hpp"
#include "classfile/storage/zip_directory.hpp"

namespace clinit::classfile {
namespace {

constexpr std::uint64_t kFixedHeaderSize = 30;

/// The size of an entry's local header, from its fixed part.
std::uint64_t header_size(const ZipDirectory::Entry& entry, const std::uint8_t* header) {
    constexpr std::uint64_t kSignature = 0x04034B50;
    if (entry.is_encrypted) throw ReadError("the entry is encrypted");
    if (load_little_endian(header, 4) != kSignature) throw ReadError("corrupt archive: the entry has no header");
    return kFixedHeaderSize + load_little_endian(header + 26, 2) + load_little_endian(header + 28, 2);
}

class Archive final : public Store {
public:
    Archive(const Extent& file, const ZipBounds& bounds, std::string name, Allowance& allowance, Journal& journal)
        : name_(std::move(name)),
          journal_(journal),
          bytes_(file.slice(bounds.start, bounds.end - bounds.start)),
          directory_(read_zip_directory(file, bounds, allowance)) {
        std::vector<std::string_view> paths;
        paths.reserve(directory_.entries.size());
        std::string_view rest = directory_.paths;
        for (const ZipDirectory::Entry& entry : directory_.entries) {
            paths.push_back(rest.substr(0, entry.path_size));
            rest.remove_prefix(entry.path_size);
        }
        std::vector<std::string_view> repeated = index(std::move(paths));
        std::erase_if(repeated,
                      [](std::string_view path) { return !path.ends_with(".class") && !path.ends_with(".jar"); });
        if (repeated.empty()) return;
        journal_.notice(name_,
                        fmt::format("it repeats {}{}; the last entry of a name is read, as in the JVM", repeated[0],
                                    repeated.size() > 1 ? fmt::format(" and {} more", repeated.size() - 1) : ""));
    }

    std::string describe(std::string_view path) const override {
        return path.empty() ? name_ : fmt::format("{}!/{}", name_, path);
    }
    bool is_folder() const override { return false; }

    std::uint64_t size_of(EntryId id) const override {
        const ZipDirectory::Entry& entry = directory_.entries[id];
        return entry.method == ZIP_CM_STORE ? entry.raw_size : entry.size;
    }

    std::optional<std::uint32_t> checksum_of(EntryId id) const override { return directory_.entries[id].crc; }

    Bytes read(EntryId id) const override {
        limits::check_entry_size(size_of(id));
        return unpack(id);
    }

    Extent open(EntryId id, Allowance& allowance) const override {
        const ZipDirectory::Entry& entry = directory_.entries[id];
        if (entry.method == ZIP_CM_STORE) return bytes_.slice(data_offset(entry), entry.raw_size);
        allowance.inflated_bytes.spend(entry.size);
        return Extent(unpack(id));
    }

private:
    std::uint64_t data_offset(const ZipDirectory::Entry& entry) const {
        return entry.header + header_size(entry, bytes_.read(entry.header, kFixedHeaderSize).data());
    }

    /// An entry's bytes as they are stored. One read gets the header and the data, unless the header is unusually long.
    std::span<const std::uint8_t> read_raw(const ZipDirectory::Entry& entry) const {
        constexpr std::uint64_t kUsualExtraFields = 64;
        const std::uint64_t guess = kFixedHeaderSize + entry.path_size + kUsualExtraFields + entry.raw_size;
        const std::uint64_t rest = bytes_.size() - std::min(bytes_.size(), entry.header);
        const std::span<const std::uint8_t> buffer =
            bytes_.peek(entry.header, std::max(kFixedHeaderSize, std::min(guess, rest)));
        const std::uint64_t skipped = header_size(entry, buffer.data());
        if (skipped + entry.raw_size <= buffer.size()) return buffer.subspan(skipped, entry.raw_size);
        return bytes_.peek(entry.header + skipped, entry.raw_size);
    }

    Bytes unpack(EntryId id) const {
        const ZipDirectory::Entry& entry = directory_.entries[id];
        if (entry.method != ZIP_CM_STORE && entry.method != ZIP_CM_DEFLATE) {
            throw ReadError(fmt::format("the JVM cannot read its compression method, {}", entry.method));
        }
        if (size_of(id) == 0) return {};
        // No deflater doubles its input. This bounds the raw bytes by the limits on the inflated ones.
        constexpr std::uint64_t kLongestPadding = 1024;
        if (entry.raw_size / 2 > size_of(id) + kLongestPadding)
            throw ReadError("corrupt archive: the entry's sizes contradict each other");
        Bytes bytes = entry.method == ZIP_CM_DEFLATE ? inflate(read_raw(entry), entry.size, Framing::Raw)
                                                     : bytes_.read(data_offset(entry), entry.raw_size);
        if (libdeflate_crc32(0, bytes.data(), bytes.size()) != entry.crc) {
            journal_.notice(describe(paths()[id]), "its checksum is wrong; it is read anyway, as in the JVM");
        }
        return bytes;
    }

    std::string name_;
    Journal& journal_;
    Extent bytes_;
    ZipDirectory directory_;
};

}  // namespace

std::shared_ptr<const Store> open_archive(const Extent& bytes, std::string name, Allowance& allowance,
                                          Journal& journal) {
    const ZipBounds bounds = find_zip_bounds(bytes);
    constexpr std::string_view kJmodMagic = "JM\1";
    if (bounds.start > 0 && !bytes.has_at(0, kJmodMagic)) {
        journal.notice(name,
                       fmt::format("{} bytes come before the archive; they are skipped, as in the JVM", bounds.start));
    }
    return std::make_shared<Archive>(bytes, bounds, std::move(name), allowance, journal);
}

}  // namespace clinit::classfile
