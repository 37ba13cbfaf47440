#pragma once

#include "graph/link/class.hpp"

namespace clinit::graph {

class Models;

std::uint32_t hierarchy_depth(const Class& cls);

/// Derives the rest of a class from its file and its direct supertypes: ancestors, field slots, initialization order.
void lay_out(Class& cls, const Models& models);

}  // namespace clinit::graph
