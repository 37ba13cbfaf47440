#pragma once

#include <span>
#include <string>
#include <vector>

#include "analyzer/report/report.hpp"
#include "analyzer/triage/deadlocks.hpp"
#include "analyzer/triage/diagnosis.hpp"
#include "classfile/class_path.hpp"

namespace clinit::analyzer::triage {

/// Reads supertypes from a class path, which must outlive the result.
Ancestors ancestors_in(const classfile::ClassPath& class_path);

/// Points each cause and hint at the findings that explain it, and settles with them what the log left open.
void link_findings(Diagnosis& diagnosis, std::span<const ReportedFinding> findings, const Ancestors& ancestors);

}  // namespace clinit::analyzer::triage
