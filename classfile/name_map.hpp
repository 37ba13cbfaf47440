#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

namespace clinit::classfile {

struct NameHash {
    using is_avalanching = void;  // NOLINT(readability-identifier-naming): Boost looks for this name
    std::size_t operator()(std::string_view name) const { return XXH3_64bits(name.data(), name.size()); }
};

/// A hash map whose keys are owned elsewhere.
template <typename Value>
using NameMap = boost::unordered_flat_map<std::string_view, Value, NameHash>;

}  // namespace clinit::classfile
