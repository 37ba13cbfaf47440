#include "classfile/source_line.hpp"

#include <charconv>
#include <optional>

#include "classfile/code.hpp"
#include "classfile/cursor.hpp"

namespace clinit::classfile {
namespace {

/// Takes `mark` and the number after it from the front of `text`, if they are there.
std::optional<std::int64_t> take_number(std::string_view& text, std::string_view mark) {
    if (!text.starts_with(mark)) return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(text.data() + mark.size(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    return number;
}

/// Looks a line up in the KotlinDebug stratum of a JSR 45 source map, whose rows read `input#file,count:output,step`.
int inlined_call_line(std::string_view map, int line) {
    const std::size_t stratum = map.find("*S KotlinDebug");
    const std::size_t rows = stratum == std::string_view::npos ? stratum : map.find("*L\n", stratum);
    if (rows == std::string_view::npos) return line;
    map.remove_prefix(rows + 2);
    while (const std::optional<std::int64_t> input = take_number(map, "\n")) {
        take_number(map, "#");
        const std::int64_t count = take_number(map, ",").value_or(1);
        const std::int64_t output = take_number(map, ":").value_or(0);
        const std::int64_t step = take_number(map, ",").value_or(1);
        if (line >= output && line < output + (count * step)) return static_cast<int>(*input);
    }
    return line;
}

}  // namespace

int source_line(const ClassFile& file, const Member& method, std::uint16_t offset) {
    const std::span<const std::uint8_t> attributes = code_attributes(file, method);
    const ClassFile::Attribute table =
        attributes.empty() ? std::nullopt : file.find_attribute(attributes, "LineNumberTable");
    if (!table) return 0;
    Cursor in(*table);
    int line = 0;
    int nearest = -1;
    for (unsigned left = in.u2(); left > 0; --left) {
        const int start = in.u2();
        const int number = in.u2();
        if (start <= offset && start >= nearest) {
            nearest = start;
            line = number;
        }
    }
    const ClassFile::Attribute map = file.attribute("SourceDebugExtension");
    return map ? inlined_call_line({reinterpret_cast<const char*>(map->data()), map->size()}, line) : line;
}

}  // namespace clinit::classfile
