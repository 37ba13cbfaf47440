#pragma once

#include <memory_resource>
#include <utility>

namespace clinit::graph {

/// Memory that is freed all at once. Destructors are not run.
class Arena final : public std::pmr::monotonic_buffer_resource {
public:
    using monotonic_buffer_resource::monotonic_buffer_resource;

    /// Uninitialized.
    template <typename T>
    T* room_for(std::size_t count) {
        return static_cast<T*>(do_allocate(count * sizeof(T), alignof(T)));
    }
    template <typename T, typename... Members>
    T& make(Members&&... members) {
        return *new (room_for<T>(1)) T{std::forward<Members>(members)...};
    }
};

}  // namespace clinit::graph
