#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "analyzer/finding.hpp"
#include "graph/program.hpp"

namespace clinit::analyzer {

/// A part of the graph of which initializer needs which class.
struct GraphView {
    struct Node {
        std::string name;
        std::string jar;
        std::size_t cycle = 0;  ///< numbered from 1; 0 if it is in none
        bool in_input = true;
        bool is_focus = false;
    };

    struct Edge {
        std::size_t from = 0;
        std::size_t to = 0;
        bool to_parent = false;
        bool always = true;
        Location location;  ///< in the initializer of `from`; empty for an edge to a parent
    };

    /// By name, with the members of each cycle together after the rest.
    std::vector<Node> nodes;
    std::vector<Edge> edges;

    bool is_in_cycle(const Edge& edge) const {
        return nodes[edge.from].cycle != 0 && nodes[edge.from].cycle == nodes[edge.to].cycle;
    }
};

struct GraphSelection {
    bool only_cycles = false;
    /// If set, only what is within `distance` edges of it, downstream or upstream, and its cycle.
    const graph::Class* focus = nullptr;
    std::size_t distance = 1;
    /// Without a focus: these are shown, with their cycles and the classes that they need directly.
    std::function<bool(const graph::Class&)> is_in_scope;
};

GraphView view_graph(const graph::Program& program, const GraphSelection& selection);

std::string graph_as_dot(const GraphView& view);
std::string graph_as_mermaid(const GraphView& view);
std::string graph_as_json(const GraphView& view);

}  // namespace clinit::analyzer
