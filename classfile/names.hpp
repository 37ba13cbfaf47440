#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace clinit::classfile {

/// "a/b/C$D" to "a.b.C$D".
inline std::string binary_name(std::string_view internal) {
    std::string name(internal);
    std::ranges::replace(name, '/', '.');
    return name;
}

/// "a.b.C$D" to "a/b/C$D".
inline std::string internal_name(std::string_view binary) {
    std::string name(binary);
    std::ranges::replace(name, '.', '/');
    return name;
}

/// "a/b/C" to "a/b"; empty for the unnamed package.
inline std::string_view package_of(std::string_view internal) {
    const std::size_t slash = internal.rfind('/');
    return slash == std::string_view::npos ? std::string_view() : internal.substr(0, slash);
}

/// "a/b/C$D" or "a.b.C$D" to "C$D".
inline std::string_view without_package(std::string_view name) {
    const auto separator =
        std::find_if(name.rbegin(), name.rend(), [](char letter) { return letter == '/' || letter == '.'; });
    return {separator.base(), name.end()};
}

}  // namespace clinit::classfile
