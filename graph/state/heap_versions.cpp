// How the heap follows several paths at once.
#include <boost/container/small_vector.hpp>

#include "graph/state/heap.hpp"

namespace clinit::graph {

/// A logged write or, with no object, the point at which a path left the others.
struct Heap::Write {
    Version parent;
    Object* object;
    std::uint32_t slot;
    std::uint32_t depth;
    std::uint32_t time;
    Value before;
    Value after;
};

namespace {

using Writes = boost::container::small_vector<Heap::Version, 32>;

std::uint32_t depth_of(Heap::Version version) { return version != nullptr ? version->depth : 0; }

/// The writes on each side since two versions parted, newest first.
struct Divergence {
    Writes first;
    Writes second;
    Heap::Version common;

    Divergence(Heap::Version a, Heap::Version b) {
        while (a != b) {
            if (depth_of(a) >= depth_of(b)) {
                first.push_back(std::exchange(a, a->parent));
            } else {
                second.push_back(std::exchange(b, b->parent));
            }
        }
        common = a;
    }

    std::uint32_t cost() const { return static_cast<std::uint32_t>((first.size() + second.size()) / 4); }
};

void undo(const Writes& writes) {
    for (const Heap::Version write : writes) {
        if (write->object != nullptr) write->object->slots[write->slot] = write->before;
    }
}

void redo(const Writes& writes) {
    for (auto write = writes.rbegin(); write != writes.rend(); ++write) {
        if ((*write)->object != nullptr) (*write)->object->slots[(*write)->slot] = (*write)->after;
    }
}

}  // namespace

void Heap::log(Object* object, std::uint32_t slot, Value before, Value after, std::uint32_t time) {
    current_ = std::pmr::polymorphic_allocator<>(&arena_).new_object<Write>(
        Write{current_, object, slot, depth_of(current_) + 1, time, before, after});
}

Heap::Version Heap::save() {
    const Version saved = current_;
    log(nullptr, 0, {}, {}, ++time_);
    return saved;
}

void Heap::restore(Version version) {
    const Divergence divergence(current_, version);
    undo(divergence.first);
    redo(divergence.second);
    work_ += divergence.cost();
    current_ = version;
    save();
}

bool Heap::merge(Version other, const Blend& blend) {
    const Divergence divergence(current_, other);
    struct Slot {
        Object* object;
        std::uint32_t slot;
        bool written_by_first;
        Value first;
        Value second;
    };
    boost::container::small_vector<Slot, 16> slots;
    work_ += divergence.cost();
    // Each slot is listed once: it carries a mark until the list is complete.
    std::uint32_t parting = time_ + 1;
    for (const Writes* side : {&divergence.first, &divergence.second}) {
        if (!side->empty()) parting = std::min(parting, side->back()->time);
        for (const Version write : *side) {
            if (write->object == nullptr) continue;
            Value& stored = write->object->slots[write->slot];
            if (stored.source == kNoSuchSource) continue;
            slots.push_back({write->object, write->slot, side == &divergence.first, stored, {}});
            stored.source = kNoSuchSource;
        }
    }
    for (const Slot& slot : slots) slot.object->slots[slot.slot] = slot.first;
    for (Slot& slot : slots) slot.first = refined(slot.first);
    undo(divergence.first);
    redo(divergence.second);
    for (Slot& slot : slots) slot.second = refined(slot.object->slots[slot.slot]);
    undo(divergence.second);
    current_ = divergence.common;
    log(nullptr, 0, {}, {}, parting);
    ++time_;

    bool changed = false;
    for (const Slot& slot : slots) {
        const Value stored = slot.object->slots[slot.slot];
        if (slot.object->birth >= parting) {
            // Only one of the paths can see this object.
            write(*slot.object, slot.slot, slot.written_by_first ? slot.first : slot.second);
        } else if (slot.object == facts_) {
            if (slot.first.same_as(slot.second) && !slot.first.same_as(stored)) write(*facts_, slot.slot, slot.first);
        } else {
            Value joined = join(slot.first, slot.second, blend);
            const bool on_one_path =
                slot.object->shape == Object::Shape::Map && (slot.first.is_unset() || slot.second.is_unset());
            if (on_one_path && !joined.is_unset() && joined.taint == Taint::None) joined.taint = Taint::Mutable;
            changed |= joined.kind != slot.second.kind;
            write(*slot.object, slot.slot, joined);
        }
    }
    return changed;
}

}  // namespace clinit::graph
