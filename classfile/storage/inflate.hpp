#pragma once

#include <cstdint>
#include <span>

#include "classfile/bytes.hpp"

namespace clinit::classfile {

enum class Framing : std::uint8_t { Raw, Zlib };

/// Throws ReadError unless the data inflates to exactly `size` bytes.
Bytes inflate(std::span<const std::uint8_t> deflated, std::uint64_t size, Framing framing);

}  // namespace clinit::classfile
