#pragma once

#include "graph/interpret/interpreter.hpp"

namespace clinit::graph {

/// The value of a static field of the JDK, whose initializers are not interpreted.
Value jdk_static(Interpreter& vm, const Field& field);

}  // namespace clinit::graph
