#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace clinit::classfile {

/// Something to tell the user about one file.
struct Problem {
    std::string file;
    std::string cause;

    auto operator<=>(const Problem&) const = default;
};

/// Both lists, sorted and with no repeats.
inline std::vector<Problem> merged(std::vector<Problem> problems, const std::vector<Problem>& more = {}) {
    problems.insert(problems.end(), more.begin(), more.end());
    std::ranges::sort(problems);
    problems.erase(std::ranges::unique(problems).begin(), problems.end());
    return problems;
}

}  // namespace clinit::classfile
