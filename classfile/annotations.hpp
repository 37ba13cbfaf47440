#pragma once

#include <string_view>
#include <vector>

#include "classfile/class_file.hpp"

namespace clinit::classfile {

struct Annotation {
    std::string_view type;                 ///< an internal name
    std::vector<std::string_view> values;  ///< the strings of its `value` element
};

/// The annotations on a class and on its static members, whatever their retention. Throws ReadError.
std::vector<Annotation> static_annotations(const ClassFile& file);

}  // namespace clinit::classfile
