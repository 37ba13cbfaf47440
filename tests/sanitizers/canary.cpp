// Shows that ThreadSanitizer still tells a race from a handoff: tasks share one counter if there is an argument.

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <chrono>
#include <numeric>
#include <thread>
#include <vector>

int main(int argc, char**) {
    constexpr int kThreads = 4;
    constexpr int kTasks = 200;
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, kThreads);
    std::vector<int> counters(kTasks);
    tbb::task_arena(kThreads).execute([&] {
        tbb::parallel_for(0, kTasks, [&](int task) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            ++counters[argc > 1 ? 0 : task];
        });
    });
    return std::reduce(counters.begin(), counters.end()) == kTasks ? 0 : 1;
}
