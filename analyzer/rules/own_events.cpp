#include "analyzer/rules/own_events.hpp"

#include "graph/link/verifier.hpp"

namespace clinit::analyzer {

OwnEvents::OwnEvents(const graph::Program& program) {
    using enum graph::Event::Kind;
    for (const graph::Class* cls : program.initializers()) {
        // A class that cannot be linked never runs its initializer.
        if (graph::link_fault(program.platform().linker, *cls).absent != nullptr) continue;
        const graph::Trace& trace = *program.trace(*cls);
        for (const graph::Event& event : trace.events) {
            if (event.kind == Begin || event.kind == Need || event.kind == LostSight || event.owner != cls) continue;
            by_kind_[event.kind].push_back({&trace, &event});
        }
    }
}

std::span<const Occurrence> OwnEvents::of(graph::Event::Kind kind) const {
    const auto found = by_kind_.find(kind);
    return found == by_kind_.end() ? std::span<const Occurrence>() : found->second;
}

}  // namespace clinit::analyzer
