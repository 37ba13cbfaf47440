#include "analyzer/policy/policy.hpp"

#include <algorithm>

#include "analyzer/policy/fingerprint.hpp"

namespace clinit::analyzer {

Report apply_policy(AnalysisResult result, const config::Settings& settings,
                    const classfile::ClassPath& /*class_path*/) {
    Report report{.statistics = result.statistics,
                  .errors = std::move(result.errors),
                  .notices = std::move(result.notices),
                  .fail_on = settings.fail_on};
    for (Finding& finding : result.findings) {
        const auto in_scope = [&](const FindingClass& one) { return settings.scope.contains(one.name, one.jar); };
        if (std::ranges::any_of(finding.classes, in_scope)) report.findings.push_back({std::move(finding)});
    }
    assign_fingerprints(report.findings);
    return report;
}

std::function<bool(std::string_view)> own_class_test(const config::Scope& scope,
                                                     const classfile::ClassPath& /*class_path*/) {
    if (scope.include.empty()) return {};
    return [&scope](std::string_view name) { return scope.contains(name, {}); };
}

}  // namespace clinit::analyzer
