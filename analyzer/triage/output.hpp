#pragma once

#include <string>

#include "analyzer/report/report.hpp"
#include "analyzer/triage/diagnosis.hpp"

namespace clinit::analyzer::triage {

// `inputs` is the report that the diagnosis was linked to; null if no jars were given.

std::string diagnosis_text(const Diagnosis& diagnosis, std::string_view log_name, const Report* inputs, bool colour);
std::string diagnosis_json(const Diagnosis& diagnosis, const Report* inputs);

}  // namespace clinit::analyzer::triage
