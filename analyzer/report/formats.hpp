#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

/// The values of check's --format.
std::vector<std::string> report_format_names();
std::string report_format_help();
/// `format` is one of those names.
std::string format_report(std::string_view format, const Report& report);

}  // namespace clinit::analyzer
