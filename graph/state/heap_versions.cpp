// How the heap follows several paths at once.
#include <boost/container/small_vector.hpp>

#include "graph/state/heap.hpp"

namespace clinit::graph {

/// A place in the tree of writes. With no object, it is the point at which a path left the others.
struct Heap::Node {
    Version parent;
    Object* object;
    std::uint32_t depth;
    std::uint32_t time;
};

namespace {

struct Write : Heap::Node {
    std::uint32_t slot;
    /// What the slot does not hold: the old value while the write is in effect, and otherwise the new one.
    mutable Value other;
};

using Writes = boost::container::small_vector<const Write*, 64>;

std::uint32_t depth_of(Heap::Version version) { return version != nullptr ? version->depth : 0; }

/// The writes on each side since two versions parted, newest first.
struct Divergence {
    Writes first;
    Writes second;
    Heap::Version common;
    std::uint32_t parting;  ///< the time at which they did

    Divergence(Heap::Version a, Heap::Version b, std::uint32_t now) : parting(now + 1) {
        const auto climb = [this](Heap::Version& version, Writes& writes) {
            if (version->object != nullptr) writes.push_back(static_cast<const Write*>(version));
            parting = std::min(parting, version->time);
            version = version->parent;
        };
        while (a != b) depth_of(a) >= depth_of(b) ? climb(a, first) : climb(b, second);
        common = a;
    }
};

std::uint32_t cost_of_switch(Heap::Version from, Heap::Version to, Heap::Version common) {
    constexpr std::uint32_t kNodesPerStep = 3;
    return (depth_of(from) + depth_of(to) - (2 * depth_of(common))) / kNodesPerStep;
}

void toggle(const Write* write) { std::swap(write->object->slots[write->slot], write->other); }
void undo(const Writes& writes) { std::ranges::for_each(writes, toggle); }
void redo(const Writes& writes) { std::for_each(writes.rbegin(), writes.rend(), toggle); }

}  // namespace

Heap::Version Heap::log(Version parent, Object& object, std::uint32_t slot, Value other) {
    return &arena_.make<Write>(Node{parent, &object, depth_of(parent) + 1, time_}, slot, other);
}

void Heap::mark(std::uint32_t time) { current_ = &arena_.make<Node>(current_, nullptr, depth_of(current_) + 1, time); }

Heap::Version Heap::save() {
    const Version saved = current_;
    mark(++time_);
    return saved;
}

Heap::Version Heap::suppose(Version version, std::span<Value> values, Value tested, Value narrowed) {
    narrowed.identity = tested.identity;
    std::ranges::replace(values, tested.identity, narrowed, &Value::identity);
    return log(version, *facts_, fact_slot(tested), narrowed);
}

void Heap::restore(Version version) {
    const Divergence divergence(current_, version, time_);
    undo(divergence.first);
    redo(divergence.second);
    work_ += cost_of_switch(current_, version, divergence.common);
    current_ = version;
    save();
}

bool Heap::merge(Version other, const Blend& blend) {
    const Divergence divergence(current_, other, time_);
    work_ += cost_of_switch(current_, other, divergence.common);
    // Each slot is listed once: it carries a mark until the list is complete.
    std::vector<MergedSlot>& slots = merged_slots_;
    slots.clear();
    for (const Writes* side : {&divergence.first, &divergence.second}) {
        for (const Write* write : *side) {
            Value& stored = write->object->slots[write->slot];
            if (stored.source == kNoSuchSource) continue;
            slots.push_back({write->object, write->slot, side == &divergence.first, stored, {}});
            stored.source = kNoSuchSource;
        }
    }
    for (const MergedSlot& slot : slots) slot.object->slots[slot.slot] = slot.first;
    for (MergedSlot& slot : slots) slot.first = refined(slot.first);
    undo(divergence.first);
    redo(divergence.second);
    for (MergedSlot& slot : slots) slot.second = refined(slot.object->slots[slot.slot]);
    undo(divergence.second);
    current_ = divergence.common;
    mark(divergence.parting);
    ++time_;

    bool changed = false;
    for (const MergedSlot& slot : slots) {
        if (slot.object->birth >= divergence.parting) {
            // Only one of the paths can see this object.
            write(*slot.object, slot.slot, slot.written_by_first ? slot.first : slot.second);
        } else if (slot.object == facts_) {
            if (slot.first.same_as(slot.second) && !slot.first.same_as(facts_->slots[slot.slot]))
                write(*facts_, slot.slot, slot.first);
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
