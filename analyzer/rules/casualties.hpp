#pragma once

#include "analyzer/analysis.hpp"
#include "analyzer/rules/own_events.hpp"

namespace clinit::analyzer {

/// Which classes fail because others do.
class Casualties {
public:
    Casualties(const graph::Program& program, const graph::InitGraph& graph, const OwnEvents& events,
               const AnalysisOptions& options);

    /// Directly or not; without the roots.
    std::vector<const graph::Class*> of(const std::vector<const graph::Class*>& roots) const;
    /// How bad it is that a class lacks something. A bundled library may be waiting for an optional dependency.
    Level level_of_absence(const Occurrence& failure) const;
    bool matters_to_application(const graph::Class& cls) const;

private:
    bool is_own(classfile::ClassId id) const;

    const graph::Program& program_;
    const AnalysisOptions& options_;
    boost::unordered_flat_map<const graph::Class*, std::vector<const graph::Class*>> dependants_;
};

}  // namespace clinit::analyzer
