// Debian's TBB is not built with ThreadSanitizer, which therefore cannot see a task pass from one thread to another and
// takes every handoff for a race. Suppressing reports that mention TBB would hide the real ones too. Instead, the
// linker routes the program's calls of the scheduler through these wrappers, which announce each handoff.

#include <oneapi/tbb/task_group.h>
#include <sanitizer/tsan_interface.h>

#include <cstdint>

#include "tests/sanitizers/wrap.hpp"

namespace clinit::tests {

using tbb::task_group_context;
using tbb::detail::d1::execution_data;
using tbb::detail::d1::task;
using tbb::detail::d1::wait_context;

namespace {

/// Stands in the queue for a task, and orders its start after its creation.
class Handoff final : public task {
public:
    static task& of(task& inner) {
        auto* handoff = new Handoff(inner);
        __tsan_release(handoff);
        return *handoff;
    }

    task* execute(execution_data& data) override { return finish(&task::execute, data); }
    task* cancel(execution_data& data) override { return finish(&task::cancel, data); }

private:
    explicit Handoff(task& inner) : inner_(inner) {}

    /// If the task throws, this object lives on: the scheduler will cancel it.
    task* finish(task* (task::*step)(execution_data&), execution_data& data) {
        __tsan_acquire(this);
        task* next = (inner_.*step)(data);
        delete this;
        return next;
    }

    task& inner_;
};

/// Orders the end of a wait after every task that has released its counter, which follows a version word.
struct Waiting {
    wait_context& context;
    ~Waiting() { __tsan_acquire(reinterpret_cast<std::uint64_t*>(&context) + 1); }
};

}  // namespace

WRAP(void, spawn, "_ZN3tbb6detail2r15spawnERNS0_2d14taskERNS2_18task_group_contextE", task& work,
     task_group_context& group) {
    real_spawn(Handoff::of(work), group);
}

WRAP(void, spawn_at, "_ZN3tbb6detail2r15spawnERNS0_2d14taskERNS2_18task_group_contextEt", task& work,
     task_group_context& group, unsigned short slot) {
    real_spawn_at(Handoff::of(work), group, slot);
}

WRAP(void, execute_and_wait,
     "_ZN3tbb6detail2r116execute_and_waitERNS0_2d14taskERNS2_18task_group_contextERNS2_12wait_contextES6_", task& work,
     task_group_context& group, wait_context& context, task_group_context& waiter) {
    const Waiting waiting{context};
    real_execute_and_wait(work, group, context, waiter);
}

WRAP(void, wait, "_ZN3tbb6detail2r14waitERNS0_2d112wait_contextERNS2_18task_group_contextE", wait_context& context,
     task_group_context& group) {
    const Waiting waiting{context};
    real_wait(context, group);
}

}  // namespace clinit::tests
