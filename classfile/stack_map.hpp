#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "classfile/code.hpp"

namespace clinit::classfile {

/// The class or array type in each slot; empty for anything else.
struct TypeFrame {
    std::vector<std::string_view> locals;
    std::vector<std::string_view> stack;
};

/// The types of a method's receiver and parameters. Throws ReadError.
TypeFrame entry_frame(const ClassFile& file, const Member& method);

/// The frames of a method's StackMapTable (JVMS 4.7.4), by bytecode offset. Throws ReadError.
std::map<std::uint32_t, TypeFrame> read_stack_map(const ClassFile& file, const Member& method, const Code& code);

}  // namespace clinit::classfile
