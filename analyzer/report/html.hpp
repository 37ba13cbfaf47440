#pragma once

#include <string>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

/// One page that needs no network: the JSON report, and a script that shows it.
std::string html_report(const Report& report);

}  // namespace clinit::analyzer
