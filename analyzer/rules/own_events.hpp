#pragma once

#include <map>
#include <vector>

#include "analyzer/rules/evidence.hpp"

namespace clinit::analyzer {

/// What the input's initializers do, each when it is the first class, in class path order. Needs are in the graph.
class OwnEvents {
public:
    explicit OwnEvents(const graph::Program& program);

    std::span<const Occurrence> of(graph::Event::Kind kind) const;

private:
    std::map<graph::Event::Kind, std::vector<Occurrence>> by_kind_;
};

}  // namespace clinit::analyzer
