#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::analyzer {

/// Writes JSON straight into a string: a tree of a large report takes longer to build than the analysis takes to run.
/// Strings may be any bytes, and come out as valid UTF-8. Inside an array, use the overloads without a key.
class JsonWriter {
public:
    using Content = std::function<void()>;

    /// Objects and arrays nested deeper than `indented_depth` are written on one line.
    explicit JsonWriter(std::size_t indented_depth = SIZE_MAX) : indented_depth_(indented_depth) {}

    void object(const Content& members);
    void object(std::string_view key, const Content& members);
    void array(const Content& elements);
    void array(std::string_view key, const Content& elements);
    void string(std::string_view value);
    void string(std::string_view key, std::string_view value);
    /// Writes nothing for an empty value.
    void optional_string(std::string_view key, std::string_view value);
    void strings(std::string_view key, const std::vector<std::string>& values);
    void number(std::string_view key, std::uint64_t value);
    void boolean(std::string_view key, bool value);

    /// The text, with a final newline.
    std::string finish() &&;

private:
    void start_element();
    void start_member(std::string_view key);
    void new_line();
    void nest(char open, const Content& content, char close);
    void quote(std::string_view value);

    std::string text_;
    std::size_t indented_depth_;
    std::size_t depth_ = 0;
    bool is_first_ = true;
};

}  // namespace clinit::analyzer
