#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "classfile/name_map.hpp"
#include "classfile/storage/extent.hpp"

namespace clinit::classfile {

/// A JDK's lib/modules: a header, a perfect hash table of resource names, their locations and strings, then the data.
/// Opening reads all but the data. Const members may be called from any thread. Members throw ReadError.
class Jimage {
public:
    explicit Jimage(Extent file);

    std::optional<Bytes> read(std::string_view module, std::string_view path) const;
    /// The module of each package ("java/util") that has classes. The text lives as long as the image.
    NameMap<std::string_view> packages() const;

private:
    enum Attribute : std::uint8_t { End, Module, Parent, Base, Extension, Offset, CompressedSize, Size, Count };
    using Location = std::array<std::uint64_t, Count>;

    std::uint64_t number(const std::uint8_t* at, std::size_t size) const;
    std::string_view string(std::uint64_t offset) const;
    Location location(std::uint64_t slot) const;
    std::optional<Location> find(std::string_view name) const;
    Bytes decompress(Bytes bytes) const;

    Extent file_;
    bool is_big_endian_ = false;
    std::uint64_t slot_count_ = 0;
    Bytes index_;
    std::span<const std::uint8_t> redirects_;
    std::span<const std::uint8_t> offsets_;
    std::span<const std::uint8_t> locations_;
    std::string_view strings_;
};

}  // namespace clinit::classfile
