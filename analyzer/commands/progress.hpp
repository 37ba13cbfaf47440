#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>

namespace clinit::analyzer {

/// A line on standard error that is rewritten in place. It shows only on a terminal, and only once a run is long.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine() { clear(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// "[12/286] lib.jar". May be called from any thread.
    void show(std::size_t done, std::size_t total, std::string_view label);
    /// Call before printing anything else.
    void clear();

private:
    bool is_terminal_;
    bool is_shown_ = false;
    std::chrono::steady_clock::time_point due_;
    std::mutex mutex_;
};

}  // namespace clinit::analyzer
