#pragma once

#include "graph/intrinsics/call.hpp"

namespace clinit::graph {

/// What a collection, array or map holds.
///
/// A Sequence keeps its size in its first model slot and its elements after that; a Map has each key followed by its
/// value. A size that is not an exact integer says that there may be more elements, in any order.
struct Elements {
    std::vector<Value> items;
    bool exact = false;
    Value taint;  ///< of the elements that are not known
};

/// The slots of a Sequence, Map or Services object as they are.
Elements stored_elements(Call& call, const Object& container);
/// Nothing if the path ends, as it may when a ServiceLoader creates its providers.
std::optional<Elements> elements_of(Call& call, const Value& source);
/// Runs `body` on each element, and perhaps on an unknown one. False if the path ends.
bool for_each(Call& call, const Elements& elements, FunctionRef<Result(Value)> body);
/// The join of the elements from `first` on, `stride` apart.
Value any_of(Call& call, const Elements& elements, std::size_t first = 0, std::size_t stride = 1);

/// An element that may have been removed or replaced.
Value doubted(Call& call, const Value& element);
bool may_be_gone(const Value& element);
/// A sequence may have gained elements, or have them in another order.
void unsettle(Call& call, const Value& sequence);
/// The element in a slot, or any element if that is 0, may have left a sequence.
void doubt_elements(Call& call, const Value& sequence, std::uint32_t slot = 0);
/// Marks an answer that rests on a container lacking something, which the program may add to another class's.
Value while_lacking(const Value& container, const Value& answer);

void append(Call& call, Object& container, std::initializer_list<Value> items);
void store(Call& call, Object& container, const Elements& elements);
Value new_container(Call& call, std::string_view type, Object::Shape shape, const Elements& elements);
Value new_array(Call& call, const Class& type, const Elements& elements);
Value new_iterator(Call& call, const Value& source);
Value new_stream(Call& call, const Value& source, bool parallel = false);
Value new_optional(Call& call, const Value& content);
Value new_entry(Call& call, const Value& key, const Value& value);

/// What `equals` would say, without running it.
Answer equal(Call& call, const Value& left, const Value& right);

/// What `equals` returns for the first two arguments.
Value equality(Call& call);

struct Position {
    Answer found = Answer::No;
    std::uint32_t slot = 0;  ///< of the model's, if it was found
    Value candidates;        ///< for a map, the join of the values whose keys may be the one
};

/// Looks for an element or key, after calling the methods that the container would call on it. Nothing if the path
/// ends.
std::optional<Position> find(Call& call, const Object& container, const Value& key);
Result put(Call& call, Object& map, const Value& key, const Value& value);
/// `Set.add` or `List.add`, by the container's class.
Result add(Call& call, Object& sequence, const Value& element);

/// Gives a container the JDK's class of this simple name for what List.of, Set.of and Map.of return.
Value made_immutable(Call& call, const Value& container, std::string_view name);
bool is_immutable(const Value& container);
Result reject_change(Call& call);
/// What Set.of and Map.of do if they were given more than they now hold.
Result reject_duplicates(Call& call, const Value& container, const Elements& given);

/// Initializes an enum and returns its constants.
std::optional<Elements> enum_constants(Call& call, const Value& type);
/// Creates a service provider as ServiceLoader does.
Result create_provider(Call& call, const Value& provider);

}  // namespace clinit::graph
