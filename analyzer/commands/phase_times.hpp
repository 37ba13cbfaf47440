#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/analysis.hpp"

namespace clinit::analyzer {

/// The wall time of phases that follow one another, from construction on.
class PhaseTimes {
public:
    void finish(std::string_view phase);
    /// Takes over phases that were timed since the last one here.
    void append(const PhaseTimes& later);
    /// What --stats prints.
    std::string table(const Statistics& statistics) const;

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_ = Clock::now();
    std::vector<std::pair<std::string, double>> milliseconds_;
};

}  // namespace clinit::analyzer
