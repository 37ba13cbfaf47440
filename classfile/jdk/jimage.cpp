#include "classfile/jdk/jimage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/cursor.hpp"
#include "classfile/jdk/shared_strings.hpp"
#include "classfile/storage/inflate.hpp"
#include "classfile/storage/limits.hpp"

namespace clinit::classfile {
namespace {

constexpr std::uint32_t kMagic = 0xCAFEDADA;
constexpr std::uint32_t kCompressedMagic = 0xCAFEFAFA;
constexpr std::uint64_t kMajorVersion = 1;
constexpr std::size_t kWord = 4;
constexpr std::size_t kHeaderSize = 7 * kWord;
constexpr std::size_t kCompressedHeaderSize = 29;
constexpr std::uint32_t kHashMultiplier = 0x01000193;

[[noreturn]] void corrupt() { throw ReadError("corrupt JDK image"); }

std::uint32_t hash(std::string_view name, std::uint32_t seed) {
    for (const char byte : name) seed = (seed * kHashMultiplier) ^ static_cast<std::uint8_t>(byte);
    return seed & 0x7FFFFFFFU;
}

std::uint64_t load_big_endian(const std::uint8_t* at, std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value = value << 8U | at[i];
    return value;
}

}  // namespace

Jimage::Jimage(Extent file) : file_(std::move(file)) {
    const Bytes header = file_.read(0, kHeaderSize);
    is_big_endian_ = load_u4(header.data()) == kMagic;
    const auto word = [&](std::size_t position) { return number(header.data() + position * kWord, kWord); };
    if (word(0) != kMagic) throw ReadError("not a JDK image");
    if (word(1) >> 16U != kMajorVersion)
        throw ReadError(fmt::format("a JDK image of the unknown version {}", word(1) >> 16U));
    slot_count_ = word(4);
    index_ = file_.read(kHeaderSize, 2 * kWord * slot_count_ + word(5) + word(6));
    Cursor in(index_.span());
    redirects_ = in.take(kWord * slot_count_);
    offsets_ = in.take(kWord * slot_count_);
    locations_ = in.take(word(5));
    strings_ = index_.text().substr(index_.size() - word(6));
}

std::uint64_t Jimage::number(const std::uint8_t* at, std::size_t size) const {
    return is_big_endian_ ? load_big_endian(at, size) : load_little_endian(at, size);
}

std::string_view Jimage::string(std::uint64_t offset) const {
    const std::size_t end = strings_.find('\0', offset);
    if (end == std::string_view::npos) corrupt();
    return strings_.substr(offset, end - offset);
}

Jimage::Location Jimage::location(std::uint64_t slot) const {
    if (slot >= slot_count_) corrupt();
    Location attributes{};
    for (std::uint64_t at = number(&offsets_[slot * kWord], kWord); at < locations_.size();) {
        const unsigned kind = locations_[at] >> 3U;
        if (kind == End) return attributes;
        const std::size_t size = (locations_[at] & 7U) + 1;
        if (size >= locations_.size() - at) break;
        // Newer images have more kinds.
        if (kind < Count) attributes[kind] = load_big_endian(&locations_[at + 1], size);
        at += 1 + size;
    }
    corrupt();
}

std::optional<Jimage::Location> Jimage::find(std::string_view name) const {
    if (slot_count_ == 0) return std::nullopt;
    const auto redirect =
        static_cast<std::int32_t>(number(&redirects_[hash(name, kHashMultiplier) % slot_count_ * kWord], kWord));
    if (redirect == 0) return std::nullopt;
    const Location found = location(redirect < 0 ? static_cast<std::uint64_t>(-1 - redirect)
                                                 : hash(name, static_cast<std::uint32_t>(redirect)) % slot_count_);
    const std::string_view parent = string(found[Parent]);
    const std::string_view extension = string(found[Extension]);
    const std::string found_name =
        fmt::format("/{}/{}{}{}{}{}", string(found[Module]), parent, parent.empty() ? "" : "/", string(found[Base]),
                    extension.empty() ? "" : ".", extension);
    return found_name == name ? std::optional(found) : std::nullopt;
}

std::optional<Bytes> Jimage::read(std::string_view module, std::string_view path) const {
    const std::optional<Location> found = find(fmt::format("/{}/{}", module, path));
    if (!found) return std::nullopt;
    const Location& resource = *found;
    const bool is_compressed = resource[CompressedSize] != 0;
    const std::uint64_t size = resource[is_compressed ? CompressedSize : Size];
    limits::check_entry_size(size);
    if (resource[Offset] > file_.size()) corrupt();
    Bytes bytes = file_.read(kHeaderSize + index_.size() + resource[Offset], size);
    return is_compressed ? decompress(std::move(bytes)) : std::move(bytes);
}

// jlink has two compressors, and may apply both.
Bytes Jimage::decompress(Bytes bytes) const {
    for (int layer = 0; layer < 2; ++layer) {
        if (bytes.size() < kCompressedHeaderSize || number(bytes.data(), kWord) != kCompressedMagic) break;
        const std::uint64_t size = number(bytes.data() + 12, 8);
        limits::check_entry_size(size);
        const std::string_view method = string(number(bytes.data() + 20, kWord));
        const std::span<const std::uint8_t> content = bytes.span().subspan(kCompressedHeaderSize);
        if (method == "zip") {
            bytes = inflate(content, size, Framing::Zlib);
        } else if (method == "compact-cp") {
            bytes = restore_shared_strings(content, [this](std::uint32_t offset) { return string(offset); });
        } else {
            throw ReadError(fmt::format("the JDK image uses the unknown compression '{}'", method));
        }
    }
    return bytes;
}

NameMap<std::string_view> Jimage::packages() const {
    NameMap<std::string_view> modules;
    for (std::uint64_t slot = 0; slot < slot_count_; ++slot) {
        const Location resource = location(slot);
        if (string(resource[Extension]) != "class") continue;
        const std::string_view package = string(resource[Parent]);
        if (!package.empty() && !package.starts_with("META-INF/"))
            modules.try_emplace(package, string(resource[Module]));
    }
    return modules;
}

}  // namespace clinit::classfile
