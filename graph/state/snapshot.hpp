#pragma once

#include <vector>

#include "graph/state/arena.hpp"
#include "graph/state/value.hpp"

namespace clinit::graph {

class Heap;

/// What a finished initializer leaves behind: its class's static fields, the objects that they lead to, and its changes
/// to other classes' objects. It never changes, so every thread reads it freely.
class Snapshot {
public:
    /// `replayed` says that other initializers of a cycle ran in the same heap.
    Snapshot(const Heap& heap, const Object& statics, bool replayed);

    /// Frozen, so a Heap copies it before any write.
    Object& statics() const { return *statics_; }
    std::span<const Change> changes() const { return changes_; }

private:
    Arena arena_;
    Object* statics_;
    std::vector<Change> changes_;
};

}  // namespace clinit::graph
