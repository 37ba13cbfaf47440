#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "classfile/bytes.hpp"

namespace clinit::classfile {

/// Gives the string at an offset in a JDK image's table.
using StringTable = std::function<std::string_view(std::uint32_t)>;

/// Undoes `jlink --compress=1`, which moves the text of a class's constants to the image's table. Throws ReadError.
Bytes restore_shared_strings(std::span<const std::uint8_t> compacted, const StringTable& strings);

}  // namespace clinit::classfile
