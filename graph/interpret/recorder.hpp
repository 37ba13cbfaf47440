#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>

#include "graph/interpret/frame.hpp"
#include "graph/trace.hpp"

namespace clinit::graph {

/// Builds a trace, keeping one event for each thing that happens however often it does.
class Recorder {
public:
    Trace& trace() { return *trace_; }
    std::unique_ptr<Trace> finish() { return std::move(trace_); }

    /// The current instruction of the innermost method.
    std::uint32_t site(Frame* frame);
    /// Adds the event, unless its like is there and at least as certain. Returns the index of the one that is kept.
    std::uint32_t add(const Event& event);

    /// An early read copes if the first thing done with its value is a test for null.
    void note_tested(const Value& value);
    void note_used(const Value& value) {
        if (value.taint == Taint::Early) decide(value, Use::Used);
    }
    /// The initializer fails because of it, whatever was done first.
    void note_fatal(const Value& value);
    /// The field's initializer assigns it now, so the reads up to here were too early.
    void note_assigned(const Field& field, bool by_initializer_itself);
    void note_will_be_assigned(std::uint32_t read);

private:
    enum class Use : std::uint8_t { None, Tested, Used };
    struct Read {
        Use use = Use::None;
        bool assigned_later = false;
    };
    using Key = std::tuple<std::uintptr_t, const void*, const void*, const void*, const void*>;

    Key key_of(const Event& event) const;
    void decide(const Value& value, Use use);
    void update(std::uint32_t index);

    std::unique_ptr<Trace> trace_ = std::make_unique<Trace>();
    boost::unordered_flat_map<Key, std::uint32_t> known_;
    boost::unordered_flat_map<std::uint32_t, Read> reads_;
};

}  // namespace clinit::graph
