#include "graph/intrinsics/pipeline.hpp"

#include "graph/budgets.hpp"

namespace clinit::graph {

using Shape = Object::Shape;

Pipeline::Pipeline(Call& call, Value stream, Pipeline* outer)
    : call_(call),
      outermost_(outer != nullptr ? outer->outermost_ : *this),
      depth_(outer != nullptr ? outer->depth_ + 1 : 0) {
    for (const Object* at = nullptr;
         (at = shaped(stream, Shape::Stream)) != nullptr && steps_.size() < budget::kStreamStages;) {
        steps_.push_back(
            {static_cast<Stage>(call.get(*at, stream_slot::kStage).integer), call.get(*at, stream_slot::kOperand)});
        stream = call.get(*at, stream_slot::kUpstream);
    }
    source_ = stream;
    is_ordered_ = !source_.is_object() || !source_.object->type->extends("java/util/Set");
}

bool Pipeline::run(Sink sink) {
    const std::optional<Elements> elements = elements_of(call_, source_);
    if (!elements) return false;
    if (!elements->exact) lose_exactness();
    return for_each(call_, *elements,
                    [&](Value item) { return is_stopped() ? Value() : feed(steps_.size(), item, sink); });
}

Result Pipeline::feed(std::size_t left, Value item, Sink sink) {
    if (left == 0) return sink(item);
    Step& step = steps_[left - 1];
    const auto onward = [&](Value next) { return feed(left - 1, next, sink); };
    const auto flatten = [&](Value stream) {
        Pipeline inner(call_, depth_ < budget::kFlatMapDepth ? stream : call_.unknown(), this);
        return inner.run(onward) ? Result(Value()) : std::nullopt;
    };
    const auto then = [](const Result& result, Sink next) { return result ? next(*result) : std::nullopt; };
    switch (step.stage) {
        case Stage::Keep: return onward(item);
        case Stage::Map: return then(call_.vm.apply(step.operand, "apply", {item}), onward);
        case Stage::Generate: return then(call_.vm.apply(step.operand, "get"), onward);
        case Stage::FlatMap: return then(call_.vm.apply(step.operand, "apply", {item}), flatten);
        case Stage::Flatten: return flatten(item);
        case Stage::Peek: return call_.vm.apply(step.operand, "accept", {item}) ? onward(item) : std::nullopt;
        case Stage::Sort:
            lose_exactness();
            return call_.vm.apply(step.operand, "compare", {item, item}) ? onward(item) : std::nullopt;
        default: break;
    }
    const Result verdict = passes(step, item);
    if (!verdict) return std::nullopt;
    if (!verdict->is_exact_integer()) lose_exactness();
    return call_.branch(*verdict, [&] { return onward(item); }, [] { return Value(); });
}

/// For the stages that let only some elements through.
Result Pipeline::passes(Step& step, const Value& item) {
    if (step.stage == Stage::Filter) return call_.vm.apply(step.operand, "test", {item});
    if (step.stage == Stage::TakeWhile || step.stage == Stage::DropWhile) return passes_while(step, item);
    const Answer verdict = step.stage == Stage::Distinct ? is_distinct(step, item) : passes_by_position(step);
    // What comes first is kept by a limit, so if that could be anything, this stands for it.
    const bool stands_for_first = step.stage == Stage::Limit && step.arrived.empty() && item.is_unknown();
    step.arrived.push_back(item);
    if (verdict != Answer::Maybe) return Value::of_bool(verdict == Answer::Yes);
    return stands_for_first ? Value::of_bool(true) : call_.heap.unknown();
}

Result Pipeline::passes_while(Step& step, const Value& item) {
    const bool takes = step.stage == Stage::TakeWhile;
    if (step.has_switched == Answer::Yes) return Value::of_bool(!takes);
    const auto test = [&] { return call_.vm.apply(step.operand, "test", {item}); };
    const bool is_next = exact() && is_ordered_ && step.has_switched == Answer::No;
    const Result holds = is_next ? test() : call_.perhaps(test);
    if (!holds) return std::nullopt;
    if (!is_next || !holds->is_exact_integer()) {
        step.has_switched = Answer::Maybe;
        return call_.heap.unknown();
    }
    step.has_switched = answer(holds->integer == 0);
    if (takes && holds->integer == 0) stop();
    return Value::of_bool((holds->integer != 0) == takes);
}

Answer Pipeline::passes_by_position(const Step& step) {
    if (!exact() || !is_ordered_ || !step.operand.is_exact_integer()) return Answer::Maybe;
    const std::int64_t position = std::ssize(step.arrived);
    if (step.stage == Stage::Skip) return answer(position >= step.operand.integer);
    // The stages before a limit never see the elements after it.
    if (position + 1 >= step.operand.integer) stop();
    return answer(position < step.operand.integer);
}

Answer Pipeline::is_distinct(const Step& step, const Value& item) {
    Answer verdict = Answer::Yes;
    call_.vm.charge(static_cast<std::uint32_t>(step.arrived.size() / 16));
    for (const Value& earlier : step.arrived) {
        const Answer same = equal(call_, item, earlier);
        if (same == Answer::Yes && exact()) return Answer::No;
        if (same != Answer::No) verdict = Answer::Maybe;
    }
    return verdict;
}

}  // namespace clinit::graph
