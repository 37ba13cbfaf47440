#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace clinit::classfile {

/// The pieces between any of the separator characters, empty ones included.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

/// The pieces between spaces.
inline std::vector<std::string_view> words(std::string_view text) {
    std::vector<std::string_view> pieces = split(text, " \t\r\n\f");
    std::erase(pieces, std::string_view());
    return pieces;
}

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\n") {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// ASCII only.
inline bool equal_ignoring_case(std::string_view left, std::string_view right) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(left, right, {}, lower, lower);
}

/// `extension` includes its dot; case is ignored.
inline bool has_extension(std::string_view name, std::string_view extension) {
    return name.size() >= extension.size() &&
           equal_ignoring_case(name.substr(name.size() - extension.size()), extension);
}

}  // namespace clinit::classfile
