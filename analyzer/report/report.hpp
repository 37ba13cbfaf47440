#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/analysis.hpp"
#include "analyzer/finding.hpp"

namespace clinit::analyzer {

struct ReportedFinding : Finding {
    std::string fingerprint;
};

/// What is left to show once the settings are applied. Every format is made from this.
struct Report {
    /// Worst first, then by jar.
    std::vector<ReportedFinding> findings;
    Statistics statistics;
    std::vector<classfile::Problem> errors;
    std::vector<classfile::Problem> notices;
    /// Nothing: never fail.
    std::optional<Level> fail_on = Level::Warning;
    /// Empty if there was no JDK.
    std::string jdk_version;
    /// For the formats that leave notes out unless asked.
    bool show_notes = false;

    bool is_complete() const { return errors.empty(); }
    bool shows(const Finding& finding) const { return show_notes || finding.level > Level::Note; }
    std::size_t count(Level level) const { return std::ranges::count(findings, level, &Finding::level); }
    std::size_t failing_count() const {
        return std::ranges::count_if(findings, [&](const Finding& one) { return fail_on && one.level >= *fail_on; });
    }
};

}  // namespace clinit::analyzer
