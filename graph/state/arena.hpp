#pragma once

#include <cstddef>
#include <forward_list>
#include <memory>
#include <utility>

namespace clinit::graph {

/// Memory that is freed all at once. Destructors are not run.
class Arena {
public:
    explicit Arena(std::size_t first_block = 1024) : next_block_(first_block) {}

    /// Uninitialized.
    template <typename T>
    T* room_for(std::size_t count) {
        static_assert(alignof(T) <= kAlignment);
        const std::size_t size = ((count * sizeof(T)) + kAlignment - 1) / kAlignment * kAlignment;
        if (std::cmp_greater(size, end_ - free_)) add_block(size);
        return reinterpret_cast<T*>(std::exchange(free_, free_ + size));
    }
    template <typename T, typename... Members>
    T& make(Members&&... members) {
        return *new (room_for<T>(1)) T{std::forward<Members>(members)...};
    }

private:
    static constexpr std::size_t kAlignment = 8;

    void add_block(std::size_t least);

    std::forward_list<std::unique_ptr<std::byte[]>> blocks_;
    std::byte* free_ = nullptr;
    std::byte* end_ = nullptr;
    std::size_t next_block_;
};

}  // namespace clinit::graph
