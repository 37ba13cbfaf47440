#pragma once

#include <string>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

/// "error[rule]: message", on one line.
std::string finding_headline(const Finding& finding, bool colour);

/// The title and steps of each path, as indented lines.
std::string paths_text(const Finding& finding, bool colour);

/// The findings by jar, the jar with the worst first, then the summary.
std::string text_report(const Report& report, bool colour);

}  // namespace clinit::analyzer
