#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/finding.hpp"
#include "graph/program.hpp"

namespace clinit::analyzer {

/// One thing that happens while a class is initialized.
struct TreeNode {
    /// A Detail is too common to show unasked: a lock, or an exception that takes an unknown condition.
    enum class Kind : std::uint8_t { Class, Cycle, Hazard, Remark, Detail, LostSight };

    Kind kind = Kind::Class;
    std::size_t depth = 0;
    std::string text;
    /// The calls from the line of the initializer above down to where it happens; empty for a superclass.
    std::vector<Step> steps;
};

/// What initializing `first` does on a fresh JVM, in order, with each class's doings under it. `first` is the root.
std::vector<TreeNode> initialization_tree(const graph::Program& program, const graph::Class& first);

}  // namespace clinit::analyzer
