// The least upper bound of two values.
#include <boost/container/static_vector.hpp>

#include "graph/budgets.hpp"
#include "graph/state/heap.hpp"

namespace clinit::graph {
namespace {

std::span<const Value> alternatives(const Value& value) {
    return value.is_choice() ? value.choice->members : std::span(&value, 1);
}

/// Whether a call or a reflective lookup could make use of knowing it.
bool is_worth_choosing(const Value& value) {
    return value.is_object() || value.is_class() || value.is_text() || value.is_choice();
}

bool may_be_null(const Value& single) { return single.is_unknown() ? !single.non_null : single.is_default(); }

bool is_never_null(const Value& value) {
    return value.is_choice() ? std::ranges::none_of(value.choice->members, may_be_null) : !may_be_null(value);
}

}  // namespace

Value Heap::join_different(Value first, Value second, const Blend& blend) {
    if (first.is_unset() || second.is_unset()) return first.is_unset() ? second : first;
    if (first.identity == second.identity) {
        const bool same = first.same_as(second) && first.non_null == second.non_null;
        if (same && first.taint == second.taint) return first;
        if (first.identity < fact_slots_.size() && fact_slots_[first.identity] != 0)
            return untested_[fact_slots_[first.identity] - 1];
    }
    if (blend.usual == Blend::Usual::Second) std::swap(first, second);
    Spread spread;
    spread.add(first);
    if (blend.usual == Blend::Usual::Neither) spread.add(second);
    if (first.same_as(second) && !first.is_unknown()) {
        spread.add(second);
        return tainted(first, spread.taint, spread.source);
    }
    if (blend.usual != Blend::Usual::Neither) {
        spread.add(Value().tainted(blend.taint, blend.source));
        if (first.is_unknown()) first.non_null &= is_never_null(second);
        // Of the overridden values, only objects are kept, for the methods that they bring.
        const bool keep_second =
            !first.is_choice() && !first.is_unknown() && (second.is_object() || second.is_choice());
        if (keep_second) first = join_references(first, second).tainted(spread.taint, spread.source);
        return tainted(first, spread.taint, spread.source);
    }
    // The environment decides a flag, or whether there is a result. Which of two constants it picks is no hazard.
    const auto is_flag = [](const Value& value) {
        return value.is_integer() && (value.integer == 0 || value.integer == 1);
    };
    if (first.is_null() || second.is_null() || (is_flag(first) && is_flag(second)))
        spread.add(Value().tainted(blend.taint, blend.source));
    const auto is_other_unknown = [&](const Value& value) { return value.is_unknown() && value.taint != spread.taint; };
    if (spread.taint == Taint::Setting ||
        (spread.taint == Taint::Environment && (is_other_unknown(first) || is_other_unknown(second))))
        spread = {};
    if (spread.taint == Taint::Resource && first.source != second.source && !first.is_null() && !second.is_null())
        spread.source = 0;
    Value joined = Value::of(Value::Kind::Unknown);
    const bool texts_in_loop = blend.widen && (first.is_text() || second.is_text());
    if (!texts_in_loop && (is_worth_choosing(first) || is_worth_choosing(second))) {
        // What changes from turn to turn, as a linked list's cursor does, may come to be anything.
        joined = join_references(first, second);
        if (blend.widen) joined = join_references(joined, Value::of(Value::Kind::Unknown));
    } else {
        joined.non_null = is_never_null(first) && is_never_null(second);
    }
    return tainted(joined, spread.taint, spread.source);
}

Value Heap::perhaps_null(SourceId source) {
    return tainted(join_references(Value::null(), non_null()), Taint::Environment, source);
}

Value Heap::join_references(Value first, Value second) {
    boost::container::static_vector<Value, budget::kChoices + 1> members;
    Value rest;
    for (const Value* side : {&first, &second}) {
        for (const Value& member : alternatives(*side)) {
            const auto is_same = [&](const Value& known) { return known.same_as(member); };
            if (side == &second && !member.is_unknown() && std::ranges::any_of(members, is_same)) continue;
            if (!member.is_unknown() && members.size() < budget::kChoices) {
                members.push_back(member.plain());
                continue;
            }
            rest.non_null = (rest.is_unset() || rest.non_null) && !may_be_null(member);
            rest.kind = Value::Kind::Unknown;
        }
    }
    if (!rest.is_unset()) members.push_back(rest);
    if (members.size() == 1) return members[0];
    auto* stored = arena_.room_for<Value>(members.size());
    std::ranges::uninitialized_copy(members, std::span(stored, members.size()));
    Value choice = Value::of(Value::Kind::Choice);
    choice.choice = &arena_.make<Choice>(std::span(stored, members.size()));
    return choice;
}

}  // namespace clinit::graph
