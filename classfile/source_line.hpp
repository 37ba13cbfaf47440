#pragma once

#include <cstdint>

#include "classfile/class_file.hpp"

namespace clinit::classfile {

/// The line of the class's own source file that a bytecode offset came from, or 0. Code that Kotlin inlined gets the
/// line of the call.
int source_line(const ClassFile& file, const Member& method, std::uint16_t offset);

}  // namespace clinit::classfile
