#pragma once

#include <vector>

#include "analyzer/finding.hpp"

namespace clinit::analyzer {

/// Whether the classes make the hazard together, as opposed to each reaching it on its own.
inline bool is_cycle(const Finding& finding) { return !finding.edges.empty(); }

/// One class and one cause of a finding: the least that can be suppressed or accepted.
struct Share {
    const FindingClass& member;
    const Finding& part;
};

std::vector<Share> shares_of(const Finding& finding);

/// Takes the shares marked in `excused` out of a finding, and returns whether anything is left to report.
///
/// A merged finding keeps its other parts, and is retold from the first of them. A cycle stays whole for as long as the
/// other classes still form one, so that excusing one subclass of twelve does not hide the other eleven.
bool excuse_shares(Finding& finding, const std::vector<bool>& excused);

}  // namespace clinit::analyzer
