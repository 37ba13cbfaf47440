#include "analyzer/commands/phase_times.hpp"

#include <fmt/core.h>

namespace clinit::analyzer {
namespace {

std::string share_line(std::string_view what, std::uint64_t failed, std::uint64_t total) {
    const double percent = total == 0 ? 100 : 100 * static_cast<double>(total - failed) / static_cast<double>(total);
    return fmt::format("{:<28}{:>9.2f} %  ({} of {})\n", what, percent, total - failed, total);
}

}  // namespace

void PhaseTimes::finish(std::string_view phase) {
    const Clock::time_point now = Clock::now();
    milliseconds_.emplace_back(phase, std::chrono::duration<double, std::milli>(now - last_).count());
    last_ = now;
}

void PhaseTimes::append(const PhaseTimes& later) {
    milliseconds_.insert(milliseconds_.end(), later.milliseconds_.begin(), later.milliseconds_.end());
    last_ = later.last_;
}

std::string PhaseTimes::table(const Statistics& statistics) const {
    std::string text;
    double total = 0;
    for (const auto& [phase, milliseconds] : milliseconds_) {
        text += fmt::format("{:<28}{:>9.1f} ms\n", phase, milliseconds);
        total += milliseconds;
    }
    text += fmt::format("{:<28}{:>9.1f} ms\n", "total", total);
    text += share_line("calls resolved", statistics.unresolved_calls, statistics.calls);
    text += share_line("initializers within budget", statistics.over_budget, statistics.initializers);
    return text;
}

}  // namespace clinit::analyzer
