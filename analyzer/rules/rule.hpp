#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <functional>
#include <vector>

#include "analyzer/analysis.hpp"
#include "analyzer/rules/casualties.hpp"

namespace clinit::analyzer {

/// What every rule reads.
struct RuleInput {
    const graph::Program& program;
    const graph::InitGraph& graph;
    const OwnEvents& events;
    const Casualties& casualties;
    const AnalysisOptions& options;

    bool is_preinitialized(const graph::Class& cls) const {
        return options.is_preinitialized && options.is_preinitialized(cls.binary_name());
    }
    bool wants_parts(const Finding& finding) const {
        return options.with_parts || std::ranges::any_of(finding.classes, [](const FindingClass& member) {
                   return !member.suppressed_rules.empty();
               });
    }
};

using Findings = std::vector<Finding>;

/// Calls `check` in parallel for each index, and keeps the findings in order.
Findings check_in_parallel(std::size_t count, const std::function<Findings(std::size_t)>& check);

Findings check_cycle_deadlock(const RuleInput& input);
Findings check_wait_deadlock(const RuleInput& input);
Findings check_lock_deadlock(const RuleInput& input);
Findings check_self_instantiation(const RuleInput& input);
Findings check_early_read(const RuleInput& input);
Findings check_thread_start(const RuleInput& input);
Findings check_blocking_io(const RuleInput& input);
Findings check_init_throws(const RuleInput& input);
Findings check_missing_class(const RuleInput& input);
Findings check_missing_member(const RuleInput& input);
Findings check_missing_resource(const RuleInput& input);
Findings check_loader_leak(const RuleInput& input);
Findings check_duplicate_class(const RuleInput& input);

}  // namespace clinit::analyzer
