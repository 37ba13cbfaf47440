#pragma once

#include <functional>
#include <string_view>

#include "analyzer/analysis.hpp"
#include "analyzer/report/report.hpp"
#include "config/settings.hpp"

namespace clinit::analyzer {

/// Applies the settings' levels, scope and suppressions, and gives each finding its fingerprint.
Report apply_policy(AnalysisResult result, const config::Settings& settings, const classfile::ClassPath& class_path);

/// AnalysisOptions::is_own_class: the input classes that the scope includes by name; unset if it names none.
std::function<bool(std::string_view)> own_class_test(const config::Scope& scope,
                                                     const classfile::ClassPath& class_path);

}  // namespace clinit::analyzer
