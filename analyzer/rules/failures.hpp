#pragma once

#include <functional>

#include "analyzer/rules/rule.hpp"

namespace clinit::analyzer {

/// One way in which one class fails.
struct Failure {
    const graph::Class* cls = nullptr;
    Level level = Level::Note;
    std::string cause;  ///< failures with the same cause and level make one finding
    Occurrence occurrence;
};

/// The failures of one kind in the input's own initializers. A class that always fails has only that failure.
std::vector<Occurrence> failures_of(const RuleInput& input, graph::Fault fault);

/// Groups failures into findings, each with its casualties. `describe` gets the group and fills in the rest.
Findings report_failures(
    const RuleInput& input, std::string_view rule, const std::vector<Failure>& failures,
    const std::function<void(Finding&, std::span<const Failure>, const std::string& classes)>& describe);

}  // namespace clinit::analyzer
