#pragma once

#include <cstdint>
#include <span>

#include "classfile/bytes.hpp"

namespace clinit::classfile {

inline std::uint16_t load_u2(const std::uint8_t* at) { return static_cast<std::uint16_t>(at[0] << 8U | at[1]); }
inline std::uint32_t load_u4(const std::uint8_t* at) { return std::uint32_t{load_u2(at)} << 16U | load_u2(at + 2); }

/// Reads big-endian values in sequence, and throws ReadError rather than pass the end.
class Cursor {
public:
    explicit Cursor(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    std::span<const std::uint8_t> take(std::size_t count) {
        if (count > bytes_.size() - position_) truncated();
        position_ += count;
        return bytes_.subspan(position_ - count, count);
    }
    std::uint8_t u1() { return take(1)[0]; }
    std::uint16_t u2() { return load_u2(take(2).data()); }
    std::uint32_t u4() { return load_u4(take(4).data()); }
    std::int32_t s4() { return static_cast<std::int32_t>(u4()); }

    std::uint32_t position() const { return static_cast<std::uint32_t>(position_); }
    bool at_end() const { return position_ == bytes_.size(); }
    std::span<const std::uint8_t> rest() const { return bytes_.subspan(position_); }

private:
    [[noreturn]] static void truncated() { throw ReadError("truncated class file"); }

    std::span<const std::uint8_t> bytes_;
    std::size_t position_ = 0;
};

}  // namespace clinit::classfile
