#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::config {

/// Names classes, or the jars that hold them. `*` stands for any text, dots and slashes included.
///
/// "a.b" matches the class a.b, the classes nested in it, and the package a.b with its subpackages. A pattern with a
/// slash, a dash or an archive's extension matches the end of a jar's path instead, or an archive that it is nested in.
class Pattern {
public:
    explicit Pattern(std::string text);

    const std::string& text() const { return text_; }
    bool names_jars() const { return names_jars_; }
    /// `class_name` is a binary name; `jar` is as "app.jar!/BOOT-INF/lib/lib.jar".
    bool matches(std::string_view class_name, std::string_view jar) const;

private:
    std::string text_;
    bool names_jars_;
};

std::vector<Pattern> to_patterns(const std::vector<std::string>& texts);
bool any_matches(std::span<const Pattern> patterns, std::string_view class_name, std::string_view jar);

/// The classes to report on.
struct Scope {
    std::vector<Pattern> include;  ///< empty: all
    std::vector<Pattern> exclude;

    bool contains(std::string_view class_name, std::string_view jar) const {
        return (include.empty() || any_matches(include, class_name, jar)) && !any_matches(exclude, class_name, jar);
    }
};

}  // namespace clinit::config
