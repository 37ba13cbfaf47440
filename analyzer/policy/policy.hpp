#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analyzer/analysis.hpp"
#include "analyzer/policy/run_classes.hpp"
#include "analyzer/report/report.hpp"
#include "config/settings.hpp"

namespace clinit::analyzer {

/// Applies the settings' levels, scope and suppressions, and gives each finding its fingerprint. `classes` is needed
/// only if the settings have suppressions or an include list.
Report apply_policy(AnalysisResult result, const config::Settings& settings, const std::vector<RunClass>& classes);

/// Whether a finding's class is one that this run answers for.
bool is_answerable(const FindingClass& member, const config::Scope& scope);

/// AnalysisOptions::is_own_class: the classes that the scope includes.
std::function<bool(std::string_view)> own_class_test(const config::Scope& scope, const std::vector<RunClass>& classes);

}  // namespace clinit::analyzer
