#pragma once

#include <string_view>

#include "graph/program.hpp"

namespace clinit::analyzer {

/// The class that a person means by "a.b.Outer$Inner", "a.b.Outer.Inner", "a/b/Outer.class" or an ending such as
/// "Inner" that only one class has. Throws an error that lists the candidates.
const graph::Class& look_up_class(const graph::Program& program, std::string_view name);

}  // namespace clinit::analyzer
