// Sanitizers cannot see into TBB's allocator: what is reachable only through its memory looks leaked, and memory that
// it recycles between threads looks raced on. In their builds the program gets that memory from the C library instead.

#include <oneapi/tbb/task_group.h>

#include <cstddef>
#include <cstdlib>

#include "tests/sanitizers/wrap.hpp"

namespace clinit::tests {

using tbb::detail::d1::execution_data;
using tbb::detail::d1::small_object_pool;

namespace {

void* allocate_aligned(std::size_t size) {
    constexpr std::size_t kAlignment = 128;
    return std::aligned_alloc(kAlignment, (size + kAlignment - 1) / kAlignment * kAlignment);
}

}  // namespace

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
