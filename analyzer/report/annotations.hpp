#pragma once

#include <string>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

// Formats that a CI service shows beside the code. Both need `report.sources`.

/// GitHub Actions workflow commands, then the summary.
std::string github_report(const Report& report);

/// A GitLab Code Quality report.
std::string gitlab_report(const Report& report);

}  // namespace clinit::analyzer
