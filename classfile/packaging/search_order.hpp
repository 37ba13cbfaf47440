#pragma once

#include <vector>

#include "classfile/class_path.hpp"
#include "classfile/packaging/element.hpp"

namespace clinit::classfile {

/// Opens, in parallel and each once, the inputs, the class path and all that they lead to. They are returned in the
/// JVM's search order, except that inputs come first: context must never hide the code that is to be checked.
std::vector<Element> open_in_search_order(const ClassPathOptions& options);

}  // namespace clinit::classfile
