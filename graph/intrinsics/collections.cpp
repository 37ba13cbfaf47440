// Collections, their iterators, and the static helpers of Arrays and Collections.
#include <array>

#include "graph/intrinsics/elements.hpp"
#include "graph/intrinsics/families.hpp"

namespace clinit::graph {
namespace {

using Shape = Object::Shape;

Object* receiver(const Call& call) { return shaped(call[0], Shape::Sequence); }

Result add_all(Call& call, Object& sequence, const Value& source) {
    const std::optional<Elements> elements = elements_of(call, source);
    if (!elements || !std::ranges::all_of(elements->items,
                                          [&](const Value& item) { return add(call, sequence, item).has_value(); })) {
        return std::nullopt;
    }
    if (!elements->exact) call.set(sequence, 0, call.unknown());
    return call.unknown();
}

Result construct(Call& call) {
    // A subclass of an abstract collection keeps its elements itself, and a comparator may find any two equal.
    const bool exact =
        !call.method.owner->is(access::kAbstract) && call.argument_of_type("Ljava/util/Comparator;").is_unset();
    call.construct(Shape::Sequence, {exact ? Value::of_integer(0) : call.heap.unknown()});
    const bool copies =
        call.count() > 1 && call.type_of(call.count() - 1) == 'L' && call.verb_of(call.count() - 1).empty();
    return receiver(call) != nullptr && copies ? add_all(call, *receiver(call), call.last()) : Value();
}

Result add_element(Call& call) {
    if (is_immutable(call[0])) return reject_change(call);
    if (receiver(call) == nullptr) return call.unmodelled();
    const bool at_end = call.count() == 2 && !call.is("addFirst") && !call.is("push") && !call.is("offerFirst");
    if (!at_end) unsettle(call, call[0]);
    return add(call, *receiver(call), call[call.type_of(1) == 'I' ? 2 : 1]);
}

Result get_element(Call& call) {
    if (receiver(call) == nullptr) return call.unmodelled();
    const Value size = call.get(*receiver(call), 0);
    const Value index = call[1];
    if (!size.is_exact_integer() || !index.is_integer()) return any_of(call, stored_elements(call, *receiver(call)));
    if (index.integer >= 0 && index.integer < size.integer)
        return call.get(*receiver(call), static_cast<std::uint32_t>(index.integer) + 1);
    return receiver(call)->frozen ? call.unknown() : call.fail("java/lang/IndexOutOfBoundsException");
}

Result set_element(Call& call) {
    if (receiver(call) == nullptr) return call.unmodelled();
    const Value size = call.get(*receiver(call), 0);
    if (!size.is_exact_integer() || !call[1].is_exact_integer() || call[1].integer < 0 ||
        call[1].integer >= size.integer) {
        if (!is_immutable(call[0])) doubt_elements(call, call[0]);
        return add_element(call) ? Result(call.unknown()) : std::nullopt;
    }
    const auto slot = static_cast<std::uint32_t>(call[1].integer) + 1;
    const Value before = call.get(*receiver(call), slot);
    call.set(*receiver(call), slot, call[2]);
    return before;
}

Result size(Call& call) {
    const Value count = receiver(call) != nullptr ? call.get(*receiver(call), 0) : Value();
    if (!count.is_exact_integer()) return call.unknown();
    const Value answer = call.result(call.is("size") ? count : Value::of_bool(count.integer == 0));
    return count.integer == 0 ? while_lacking(call[0], answer) : answer;
}

Result contains(Call& call) {
    if (receiver(call) == nullptr) return call.unknown();
    const std::optional<Position> position = find(call, *receiver(call), call[1]);
    if (!position) return std::nullopt;
    const Value answer = call.result(position->found);
    return position->found == Answer::No ? while_lacking(call[0], answer) : answer;
}

Result peek(Call& call) {
    if (receiver(call) == nullptr) return call.unmodelled();
    return call.method.result == 'L' ? any_of(call, stored_elements(call, *receiver(call))) : call.unknown();
}

/// The slot of the element that a `remove` names, or 0.
std::uint32_t removed_slot(Call& call) {
    if (receiver(call) == nullptr || !call.is("remove") || call.count() != 2) return 0;
    const Elements elements = stored_elements(call, *receiver(call));
    if (!elements.exact) return 0;
    const auto found = std::ranges::find_if(
        elements.items, [&](const Value& item) { return equal(call, call[1], item) != Answer::No; });
    std::int64_t index = found != elements.items.end() && equal(call, call[1], *found) == Answer::Yes
                             ? found - elements.items.begin()
                             : -1;
    if (call.type_of(1) == 'I') index = call[1].is_exact_integer() ? call[1].integer : -1;
    return index >= 0 && index < std::ssize(elements.items) ? static_cast<std::uint32_t>(index) + 1 : 0;
}

Result remove(Call& call) {
    const Result removed = peek(call);
    doubt_elements(call, call[0], removed_slot(call));
    return removed;
}

/// What removes or replaces elements in a way that is not followed, or gives a view that can.
Result may_remove(Call& call) {
    if (!is_immutable(call[0])) doubt_elements(call, call[0]);
    return call.unmodelled();
}

Result for_each_element(Call& call) {
    const std::optional<Elements> elements = elements_of(call, call[0]);
    if (!elements || !for_each(call, *elements, [&](Value item) { return call.apply(1, {item}); })) return std::nullopt;
    if (!call.is("forEach")) doubt_elements(call, call[0]);
    return call.unknown();
}

Result to_array(Call& call) {
    const std::optional<Elements> elements = elements_of(call, call[0]);
    if (!elements) return std::nullopt;
    const Object* given = shaped(call[1], Shape::Array);
    call.heap.forget(call[1], false);
    if (given == nullptr && call.count() > 1) return call.non_null();
    return new_array(call, given != nullptr ? *given->type : call.result_class(), *elements);
}

Result collect(Call& call, const std::optional<Elements>& elements) {
    if (!elements) return std::nullopt;
    const Value sequence = new_container(call, call.result_class().name, Shape::Sequence,
                                         {.exact = elements->exact, .taint = elements->taint});
    const bool added = std::ranges::all_of(
        elements->items, [&](const Value& item) { return add(call, *sequence.object, item).has_value(); });
    return added ? Result(sequence) : std::nullopt;
}

/// List.of, Arrays.asList, Collections.singleton and the like.
Result of_arguments(Call& call) {
    Elements elements{{}, true, {}};
    for (std::size_t i = 0; i < call.count(); ++i) {
        const std::optional<Elements> spread =
            call.descriptor_of(i).starts_with('[') ? elements_of(call, call[i]) : Elements{{call[i]}, true, {}};
        elements.items.insert(elements.items.end(), spread->items.begin(), spread->items.end());
        elements.exact &= spread->exact;
    }
    const Result collection = collect(call, elements);
    if (!collection || !call.is("of") || !call.method.owner->is(access::kInterface)) return collection;
    if (call.method.owner->name != "java/util/Set") return made_immutable(call, *collection, "ListN");
    return reject_duplicates(call, made_immutable(call, *collection, "SetN"), elements);
}

Result of_enum(Call& call) {
    std::optional<Elements> constants = enum_constants(call, call[0]);
    if (constants && call.is("noneOf")) constants = Elements{.exact = true};
    return collect(call, constants);
}

Result clone(Call& call) {
    if (receiver(call) == nullptr || receiver(call)->type->on_class_path()) return call.non_null();
    return new_container(call, receiver(call)->type->name, Shape::Sequence, stored_elements(call, *receiver(call)));
}

/// An iterator's slots are its position and its source.
Result has_next(Call& call) {
    const Object* iterator = shaped(call[0], Shape::Iterator);
    if (iterator == nullptr) return call.unknown();
    const Value position = call.get(*iterator, 0);
    const Value source = call.get(*iterator, 1);
    const Object* container =
        source.is_object() && (source.object->shape == Shape::Sequence || source.object->shape == Shape::Services)
            ? source.object
            : nullptr;
    Spread spread;
    spread.add(container != nullptr ? call.get(*container, 0) : source);
    if (container != nullptr && position.is_exact_integer()) {
        const Value size = call.get(*container, 0);
        if (size.is_exact_integer()) {
            const Value answer = Value::of_bool(position.integer < size.integer);
            return size.integer == 0 ? while_lacking(source, answer) : answer;
        }
        const Value element = call.get(*container, static_cast<std::uint32_t>(position.integer) + 1);
        if (!element.is_unset() && !may_be_gone(element)) return Value::of_bool(true);
    }
    return call.heap.unknown(spread.taint, spread.source);
}

Result next(Call& call) {
    Object* iterator = shaped(call[0], Shape::Iterator);
    if (iterator == nullptr) return call.unknown();
    const Value position = call.get(*iterator, 0);
    const Value source = call.get(*iterator, 1);
    const bool is_services = shaped(source, Shape::Services) != nullptr;
    if (!is_services && shaped(source, Shape::Sequence) == nullptr) return any_of(call, {.taint = source});
    Value element;
    if (position.is_exact_integer()) {
        element = call.get(*source.object, static_cast<std::uint32_t>(position.integer) + 1);
        if (!element.is_unset()) call.set(*iterator, 0, Value::of_integer(position.integer + 1));
    } else {
        element = any_of(call, stored_elements(call, *source.object));
    }
    const bool is_exhausted =
        element.is_unset() && call.get(*source.object, 0).is_exact_integer() && !source.object->frozen;
    if (is_exhausted) return call.fail("java/util/NoSuchElementException");
    if (element.is_unset()) return any_of(call, {.taint = call.get(*source.object, 0)});
    return is_services ? create_provider(call, element) : element;
}

Result change_through_iterator(Call& call) {
    if (const Object* iterator = shaped(call[0], Shape::Iterator)) {
        const Value position = call.get(*iterator, 0);
        doubt_elements(call, call.get(*iterator, 1),
                       position.is_exact_integer() ? static_cast<std::uint32_t>(position.integer) : 0);
    }
    return call.unmodelled();
}

Result copy_array(Call& call) {
    const Object* array = shaped(call[0], Shape::Array);
    if (array == nullptr) return call.non_null();
    Elements elements = *elements_of(call, call[0]);
    const bool ranged = call.is("copyOfRange");
    const Value from = ranged ? call[1] : Value::of_integer(0);
    const Value to = call[ranged ? 2 : 1];
    if (!elements.exact || !from.is_exact_integer() || !to.is_exact_integer() || from.integer < 0 ||
        to.integer < from.integer || call.last().is_class()) {
        return call.last().is_class() ? call.non_null() : new_array(call, *array->type, {elements.items, false, {}});
    }
    const Value copy = call.heap.new_array(*array->type, Value::of_integer(to.integer - from.integer));
    for (std::int64_t i = from.integer; i < std::min(to.integer, std::ssize(elements.items)); ++i) {
        call.heap.write_element(*copy.object, Value::of_integer(i - from.integer), elements.items[i]);
    }
    return copy;
}

Result fill_array(Call& call) {
    Object* array = shaped(call[0], Shape::Array);
    if (call.is("parallelSetAll")) call.vm.run_as_worker(call.method, [&] { return call.apply(1, {call.unknown()}); });
    if (array == nullptr) return may_remove(call);
    const Result filler = call.is("fill") ? call.last() : call.apply(1, {call.unknown()});
    if (filler) call.heap.write_element(*array, call.unknown(), *filler);
    return filler;
}

Result sort(Call& call) {
    const std::optional<Elements> elements = elements_of(call, call[0]);
    if (!elements) return std::nullopt;
    if (elements->exact && elements->items.size() < 2) return Value();
    const Value left = elements->items.empty() ? call.unknown() : elements->items.front();
    const Value right = elements->items.empty() ? call.unknown() : elements->items.back();
    const bool natural = call.verb_of(call.count() - 1).empty();
    const auto compare = [&] {
        return natural ? call.vm.invoke_named(left, "compareTo", "(Ljava/lang/Object;)I", {right})
                       : call.apply(call.count() - 1, {left, right});
    };
    const Result order = compare();
    // Small arrays are sorted on the calling thread.
    if (order && call.is("parallelSort") && !elements->exact) call.vm.run_as_worker(call.method, compare);
    unsettle(call, call[0]);
    return order;
}

/// The source of an iterator that has not moved.
Value source_of(Call& call, const Value& value) {
    const Object* iterator = shaped(value, Shape::Iterator);
    return iterator != nullptr && call.get(*iterator, 0).is_default() ? call.get(*iterator, 1) : call.unknown();
}

Result describe(Call& call) {
    const bool has_elements = receiver(call) != nullptr || shaped(call[0], Shape::Array) != nullptr;
    const auto to_text = [&](Value item) {
        return item.is_object() && item.object->type->on_class_path() ? call.vm.to_text(item) : item;
    };
    return !has_elements || for_each(call, *elements_of(call, call[0]), to_text) ? Result(call.non_null())
                                                                                 : std::nullopt;
}

Result first_argument(Call& call) { return call.dereference(0) ? Result(call[0]) : std::nullopt; }
Result iterate(Call& call) { return new_iterator(call, call[0]); }
Result stream(Call& call) {
    return new_stream(call, call.count() > 1 ? call.unknown() : call[0], call.is("parallelStream"));
}
Result reads_only(Call& call) { return call.unknown(); }

Result add_all_to(Call& call) {
    if (is_immutable(call[0])) return reject_change(call);
    if (receiver(call) == nullptr) return call.unmodelled();
    if (call.count() > 2) unsettle(call, call[0]);
    return add_all(call, *receiver(call), call.last());
}

constexpr auto kCollection = std::to_array<FamilyMember>({
    {"<init>", construct},
    {"add addElement addLast addFirst addIfAbsent offer offerLast offerFirst push put", add_element},
    {"addAll", add_all_to},
    {"get elementAt", get_element},
    {"set", set_element},
    {"size isEmpty", size},
    {"contains", contains},
    {"forEach replaceAll removeIf", for_each_element},
    {"remove* poll* pop", remove},
    {"peek* getFirst getLast first last element", peek},
    {"retainAll drainTo setElementAt setSize subList subSet headSet tailSet", may_remove},
    {"clear",
     [](Call& call) -> Result {
         call.heap.forget(call[0], false);
         if (receiver(call) != nullptr)
             store(call, *receiver(call), {.exact = !call.method.owner->is(access::kAbstract)});
         return Value();
     }},
    {"iterator elements listIterator()", iterate},
    {"stream parallelStream", stream},
    {"toArray", to_array},
    {"of", of_arguments},
    {"copyOf", [](Call& call) { return collect(call, elements_of(call, call[0])); }},
    {"allOf noneOf", of_enum},
    {"clone", clone},
    {"sort", sort},
    {"containsAll indexOf lastIndexOf hashCode equals ensureCapacity trimToSize", reads_only},
    {"toString", describe},
});

constexpr auto kIterator = std::to_array<FamilyMember>({
    {"hasNext hasMoreElements", has_next},
    {"next nextElement", next},
    {"remove set add previous", change_through_iterator},
    {"forEachRemaining",
     [](Call& call) -> Result {
         const std::optional<Elements> rest = elements_of(call, source_of(call, call[0]));
         return rest && for_each(call, *rest, [&](Value item) { return call.apply(1, {item}); }) ? Result(Value())
                                                                                                 : std::nullopt;
     }},
});

constexpr auto kContainers = std::to_array<FamilyMember>({
    {"asList singleton singletonList emptyList emptySet", of_arguments},
    {"emptyMap singletonMap",
     [](Call& call) -> Result {
         return new_container(call, "java/util/Map", Shape::Map,
                              {{call.arguments().begin(), call.arguments().end()}, true, {}});
     }},
    {"emptyIterator emptyEnumeration",
     [](Call& call) -> Result {
         return new_iterator(call, new_container(call, "java/util/List", Shape::Sequence, {.exact = true}));
     }},
    {"newSetFromMap", [](Call& call) -> Result { return new_container(call, "java/util/Set", Shape::Sequence, {}); }},
    {"unmodifiable* synchronized* checked*", first_argument},
    {"addAll", add_all_to},
    {"enumeration", iterate},
    {"list", [](Call& call) { return collect(call, elements_of(call, source_of(call, call[0]))); }},
    {"stream", stream},
    {"copyOf copyOfRange", copy_array},
    {"fill setAll parallelSetAll", fill_array},
    {"sort parallelSort", sort},
    {"reverse shuffle swap rotate",
     [](Call& call) -> Result {
         unsettle(call, call[0]);
         return Value();
     }},
    {"copy replaceAll", may_remove},
    {"equals hashCode binarySearch max min", reads_only},
    {"toString", describe},
});

}  // namespace

Family collection_family() { return kCollection; }
Family iterator_family() { return kIterator; }
Family containers_family() { return kContainers; }

}  // namespace clinit::graph
