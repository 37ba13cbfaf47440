#include "graph/state/arena.hpp"

#include <algorithm>

namespace clinit::graph {

void Arena::add_block(std::size_t least) {
    // The allocator would take a larger block from the system and hand it back, run after run.
    constexpr std::size_t kLargestBlock = 64 * 1024;
    const std::size_t size = std::max(least, next_block_);
    free_ = blocks_.emplace_front(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    end_ = free_ + size;
    next_block_ = std::min(next_block_ + (next_block_ / 2), kLargestBlock);
}

}  // namespace clinit::graph
