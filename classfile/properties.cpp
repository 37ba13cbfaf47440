#include "classfile/properties.hpp"

#include <algorithm>

namespace clinit::classfile {
namespace {

constexpr std::string_view kBlanks = " \t\f";

void skip(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

/// Reads up to one of `ends` or the end of the logical line. Clears `plain` on what is not ASCII.
std::string take_text(std::string_view& text, std::string_view ends, bool& plain) {
    std::string taken;
    while (!text.empty() && text[0] != '\n' && text[0] != '\r' && ends.find(text[0]) == std::string_view::npos) {
        const bool escaped = text[0] == '\\' && text.size() > 1;
        const char c = text[escaped ? 1 : 0];
        text.remove_prefix(escaped ? 2 : 1);
        if (escaped && (c == '\r' || c == '\n')) {
            if (c == '\r' && text.starts_with('\n')) text.remove_prefix(1);
            skip(text, kBlanks);
            continue;
        }
        plain &= (c & 0x80) == 0 && c != 0 && !(escaped && c == 'u');
        const std::size_t control = escaped ? std::string_view("tnrf").find(c) : std::string_view::npos;
        taken += control == std::string_view::npos ? c : "\t\n\r\f"[control];
    }
    return taken;
}

}  // namespace

std::vector<Property> read_properties(std::string_view text) {
    std::vector<Property> properties;
    for (skip(text, " \t\f\r\n"); !text.empty(); skip(text, " \t\f\r\n")) {
        if (text[0] == '#' || text[0] == '!') {
            text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
            continue;
        }
        bool plain = true;
        std::string key = take_text(text, " \t\f=:", plain);
        skip(text, kBlanks);
        if (text.starts_with('=') || text.starts_with(':')) text.remove_prefix(1);
        skip(text, kBlanks);
        std::string value = take_text(text, "", plain);
        properties.push_back({std::move(key), plain ? std::optional(std::move(value)) : std::nullopt});
    }
    return properties;
}

}  // namespace clinit::classfile
