#include <fmt/core.h>
#include <libdeflate.h>

#include <mutex>

#include "classfile/storage/inflate.hpp"
#include "classfile/storage/store.hpp"
#include "classfile/storage/zip_source.hpp"

namespace clinit::classfile {
namespace {

/// An entry's bytes as the archive holds them.
struct RawEntry {
    std::uint64_t offset = 0;
    std::uint64_t raw_size = 0;
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
    bool is_deflated = false;
};

class Archive final : public Store {
public:
    Archive(const Extent& file, const ZipBounds& bounds, std::string name, Allowance& allowance, Journal& journal)
        : name_(std::move(name)), journal_(journal), source_(file, bounds, allowance) {
        std::vector<std::string_view> paths(static_cast<std::size_t>(zip_get_num_entries(source_.handle(), 0)));
        for (std::size_t entry = 0; entry < paths.size(); ++entry) {
            if (const char* path = zip_get_name(source_.handle(), entry, ZIP_FL_ENC_RAW)) paths[entry] = path;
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

    std::uint64_t size_of(EntryId entry) const override {
        const std::scoped_lock lock(mutex_);
        return status_of(entry).size;
    }

    Bytes read(EntryId entry) const override {
        const RawEntry raw = locate(entry);
        limits::check_entry_size(raw.size);
        return unpack(entry, raw);
    }

    Extent open(EntryId entry, Allowance& allowance) const override {
        const RawEntry raw = locate(entry);
        if (!raw.is_deflated) return source_.bytes().slice(raw.offset, raw.raw_size);
        allowance.inflated_bytes.spend(raw.size);
        return Extent(unpack(entry, raw));
    }

private:
    zip_stat_t status_of(EntryId entry) const {
        zip_stat_t status;
        if (zip_stat_index(source_.handle(), entry, ZIP_FL_ENC_RAW, &status) != 0)
            throw ReadError(zip_strerror(source_.handle()));
        return status;
    }

    RawEntry locate(EntryId entry) const {
        const std::scoped_lock lock(mutex_);
        const zip_stat_t status = status_of(entry);
        if (status.encryption_method != ZIP_EM_NONE) throw ReadError("the entry is encrypted");
        if (status.comp_method != ZIP_CM_STORE && status.comp_method != ZIP_CM_DEFLATE) {
            throw ReadError(fmt::format("the JVM cannot read its compression method, {}", status.comp_method));
        }
        if (status.size == 0) return {};
        // No deflater doubles its input. This bounds the raw bytes by the limits on the inflated ones.
        constexpr std::uint64_t kLongestPadding = 1024;
        if (status.comp_size == 0 || status.comp_size / 2 > status.size + kLongestPadding) {
            throw ReadError("corrupt archive: the entry's sizes contradict each other");
        }
        const bool is_deflated = status.comp_method == ZIP_CM_DEFLATE;
        return {source_.locate(entry), status.comp_size, is_deflated ? status.size : status.comp_size, status.crc,
                is_deflated};
    }

    Bytes unpack(EntryId entry, const RawEntry& raw) const {
        Bytes bytes = source_.bytes().read(raw.offset, raw.raw_size);
        if (raw.is_deflated) bytes = inflate(bytes.span(), raw.size, Framing::Raw);
        if (libdeflate_crc32(0, bytes.data(), bytes.size()) != raw.crc) {
            journal_.notice(describe(paths()[entry]), "its checksum is wrong; it is read anyway, as in the JVM");
        }
        return bytes;
    }

    std::string name_;
    Journal& journal_;
    mutable std::mutex mutex_;
    mutable ZipSource source_;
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
