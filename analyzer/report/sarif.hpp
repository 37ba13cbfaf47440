#pragma once

#include <string>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

/// SARIF 2.1.0, within the limits of GitHub code scanning. Needs `report.sources`.
std::string sarif_report(const Report& report);

}  // namespace clinit::analyzer
