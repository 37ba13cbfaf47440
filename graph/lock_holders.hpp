#pragma once

#include <string>
#include <vector>

#include "graph/program.hpp"

namespace clinit::graph {

struct Holder {
    const Method* method;
    Watch watch;
};

/// The ordinary methods that take some lock and could get at this one. Only a probe can tell whether they do.
std::vector<Holder> possible_holders(const Program& program, LockIdentity lock);

/// "a.b.Registry.class", or the static field that leads to the object.
std::string lock_name(LockIdentity lock);

}  // namespace clinit::graph
