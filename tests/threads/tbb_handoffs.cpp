// Debian's TBB is not built with ThreadSanitizer, which therefore cannot see a task pass from one thread to another and
// takes every handoff for a race. Suppressing reports that mention TBB would hide the real ones too. Instead, the
// linker routes the program's calls of the scheduler through these wrappers, which announce each handoff.

#include <oneapi/tbb/task_group.h>
#include <sanitizer/tsan_interface.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace clinit::tests {

using tbb::task_group_context;
using tbb::detail::d1::execution_data;
using tbb::detail::d1::small_object_pool;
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

/// TBB recycles memory between threads unseen, so it comes from the C library instead.
void* allocate_aligned(std::size_t size) {
    constexpr std::size_t kAlignment = 128;
    return std::aligned_alloc(kAlignment, (size + kAlignment - 1) / kAlignment * kAlignment);
}

}  // namespace

// CMakeLists.txt passes the linker a --wrap option for each WRAP below.
#define WRAP(result, name, symbol, ...)                    \
    result real_##name(__VA_ARGS__) asm("__real_" symbol); \
    result name(__VA_ARGS__) asm("__wrap_" symbol);        \
    result name(__VA_ARGS__)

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

WRAP(void*, allocate_task, "_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEm", small_object_pool*& pool,
     std::size_t size) {
    void* memory = allocate_aligned(size);
    // The headers only need a pool that is not null.
    pool = static_cast<small_object_pool*>(memory);
    return memory;
}

WRAP(void*, allocate_in_task, "_ZN3tbb6detail2r18allocateERPNS0_2d117small_object_poolEmRKNS2_14execution_dataE",
     small_object_pool*& pool, std::size_t size, const execution_data&) {
    return allocate_task(pool, size);
}

WRAP(void, free_task, "_ZN3tbb6detail2r110deallocateERNS0_2d117small_object_poolEPvm", small_object_pool&, void* memory,
     std::size_t) {
    std::free(memory);
}

WRAP(void, free_in_task, "_ZN3tbb6detail2r110deallocateERNS0_2d117small_object_poolEPvmRKNS2_14execution_dataE",
     small_object_pool&, void* memory, std::size_t, const execution_data&) {
    std::free(memory);
}

WRAP(void*, allocate_line, "_ZN3tbb6detail2r122cache_aligned_allocateEm", std::size_t size) {
    return allocate_aligned(size);
}
WRAP(void, free_line, "_ZN3tbb6detail2r124cache_aligned_deallocateEPv", void* memory) { std::free(memory); }
WRAP(void*, allocate_memory, "_ZN3tbb6detail2r115allocate_memoryEm", std::size_t size) {
    return allocate_aligned(size);
}
WRAP(void, free_memory, "_ZN3tbb6detail2r117deallocate_memoryEPv", void* memory) { std::free(memory); }

}  // namespace clinit::tests
