#pragma once

#include <filesystem>
#include <vector>

#include "analyzer/report/report.hpp"

namespace clinit::analyzer::prove {

/// The findings of a report that `--format json` wrote. Throws an error that names the file.
std::vector<ReportedFinding> read_saved_findings(const std::filesystem::path& file);

}  // namespace clinit::analyzer::prove
