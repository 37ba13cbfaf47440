#pragma once

#include <span>
#include <string>

#include "analyzer/prove/proof.hpp"
#include "analyzer/report/report.hpp"

namespace clinit::analyzer::prove {

std::string proof_text(const ReportedFinding& finding, const Proof& proof, bool colour);
/// "3 confirmed, 1 not reproduced."
std::string proof_totals(std::span<const Proof> proofs, std::string_view jdk_version);
/// The report of `check`, with one proof for each finding.
std::string proofs_json(const Report& report, std::span<const Proof> proofs);

}  // namespace clinit::analyzer::prove
