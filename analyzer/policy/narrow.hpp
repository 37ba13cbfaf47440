#pragma once

#include <vector>

#include "analyzer/finding.hpp"

namespace clinit::analyzer {

/// Whether the classes make the hazard together, as opposed to each reaching it on its own.
inline bool is_cycle(const Finding& finding) { return !finding.edges.empty(); }

/// Takes the classes marked in `excused` out of a finding, and returns whether anything is left to report.
///
/// A finding that several classes reach keeps the others, and is retold from the first of them. A cycle stays whole for
/// as long as the others still form one, so that excusing one subclass of twelve does not hide the other eleven.
bool excuse_classes(Finding& finding, const std::vector<bool>& excused);

}  // namespace clinit::analyzer
