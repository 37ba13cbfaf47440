#pragma once

#include <span>
#include <vector>

#include "graph/program.hpp"

namespace clinit::graph {

/// One class's initialization needs another's.
struct Edge {
    const Class* from = nullptr;
    const Class* to = nullptr;
    const Trace* trace = nullptr;  ///< null, as is `event`, when `to` is a parent of `from`
    const Event* event = nullptr;

    Certainty certainty() const { return event != nullptr ? event->certainty : Certainty::Always; }
};

/// What a class needs when it is initialized first, in order.
std::vector<Edge> needs_of(const Program& program, const Class& cls);

/// A strongly connected component of two or more classes.
struct Cycle {
    std::vector<const Class*> members;  ///< by name
    std::vector<Edge> edges;            ///< the most certain one for each pair of members

    /// The smaller cycles in it that need no setting to be changed; none if the whole needs none.
    std::vector<Cycle> cores;

    /// The surest way from one member to another, and of those a shortest.
    std::vector<Edge> route(const Class& from, const Class& to) const;
};

/// The input's initializers, every class that they lead to, and the cycles among them.
class InitGraph {
public:
    explicit InitGraph(const Program& program);

    /// In class path order.
    std::span<const Class* const> classes() const { return classes_; }
    /// By the name of their first member.
    std::span<const Cycle> cycles() const { return cycles_; }
    const Cycle* cycle_of(const Class& cls) const;
    /// A class needs only classes of its own rank or lower. Nothing for a class that is not in the graph.
    std::optional<std::uint32_t> rank(const Class& cls) const;

private:
    static constexpr std::uint32_t kNone = ~0U;

    std::vector<const Class*> classes_;
    std::vector<std::uint32_t> ranks_;  ///< by class id
    std::vector<Cycle> cycles_;
    boost::unordered_flat_map<const Class*, const Cycle*> cycle_of_;
};

}  // namespace clinit::graph
