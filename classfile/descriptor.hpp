#pragma once

#include <string_view>

#include "classfile/bytes.hpp"

namespace clinit::classfile {

/// Calls `visit` with each parameter's descriptor and returns the result's. Throws ReadError.
template <typename Visit>
std::string_view for_each_parameter(std::string_view method, Visit&& visit) {
    std::size_t at = method.starts_with('(') ? 1 : method.size();
    while (at < method.size() && method[at] != ')') {
        std::size_t last = method.find_first_not_of('[', at);
        if (last != std::string_view::npos && method[last] == 'L') last = method.find(';', last);
        if (last == std::string_view::npos) break;
        visit(method.substr(at, last + 1 - at));
        at = last + 1;
    }
    if (at + 1 >= method.size() || method[at] != ')') throw ReadError("malformed method descriptor");
    return method.substr(at + 1);
}

/// The first letter of a field descriptor, with 'L' for arrays too.
inline char type_letter(std::string_view descriptor) {
    return descriptor.empty() || descriptor[0] == '[' ? 'L' : descriptor[0];
}

/// The name that a Class constant would have: "La/B;" gives "a/B", and an array's descriptor is its name.
inline std::string_view type_name(std::string_view descriptor) {
    return descriptor.size() > 2 && descriptor[0] == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}

/// As type_name, but empty for a primitive type.
inline std::string_view reference_type(std::string_view descriptor) {
    return descriptor.size() > 1 ? type_name(descriptor) : std::string_view();
}

}  // namespace clinit::classfile
