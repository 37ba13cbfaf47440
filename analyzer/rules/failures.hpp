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

/// Which classes fail because others do.
class Casualties {
public:
    explicit Casualties(const RuleInput& input);

    /// Directly or not; without the roots.
    std::vector<const graph::Class*> of(const std::vector<const graph::Class*>& roots) const;
    /// How bad it is that a class lacks something. A bundled library may be waiting for an optional dependency.
    Level level_of_absence(const Occurrence& failure) const;
    bool matters_to_application(const graph::Class& cls) const;

private:
    bool is_own(classfile::ClassId id) const;

    const RuleInput& input_;
    boost::unordered_flat_map<const graph::Class*, std::vector<const graph::Class*>> dependants_;
};

/// Groups failures into findings, each with its casualties. `describe` gets the group and fills in the rest.
Findings report_failures(
    const RuleInput& input, std::string_view rule, const Casualties& casualties, const std::vector<Failure>& failures,
    const std::function<void(Finding&, std::span<const Failure>, const std::string& classes)>& describe);

}  // namespace clinit::analyzer
