#include "config/pattern.hpp"

#include <algorithm>
#include <array>

namespace clinit::config {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr auto kArchiveExtensions =
    std::to_array<std::string_view>({".jar", ".war", ".ear", ".aar", ".jmod", ".hpi", ".jpi"});

/// Whether the pattern matches the start of the text, up to its end or to a character for which `is_boundary` holds.
template <typename IsBoundary>
bool matches_start(std::string_view pattern, std::string_view text, IsBoundary is_boundary) {
    std::size_t after_star = kNone;
    std::size_t star_end = 0;
    for (std::size_t in_pattern = 0, in_text = 0;;) {
        const bool finished = in_pattern == pattern.size();
        if (finished && (in_text == text.size() || is_boundary(text[in_text]))) return true;
        if (!finished && pattern[in_pattern] == '*') {
            after_star = ++in_pattern;
            star_end = in_text;
        } else if (!finished && in_text < text.size() && pattern[in_pattern] == text[in_text]) {
            ++in_pattern;
            ++in_text;
        } else if (after_star != kNone && star_end < text.size()) {
            in_pattern = after_star;
            in_text = ++star_end;
        } else {
            return false;
        }
    }
}

bool matches_jar(std::string_view pattern, std::string_view jar) {
    const auto ends_part = [](char next) { return next == '!' || next == '/'; };
    while (!matches_start(pattern, jar, ends_part)) {
        const std::size_t slash = jar.find('/');
        if (slash == kNone) return false;
        jar.remove_prefix(slash + 1);
    }
    return true;
}

}  // namespace

Pattern::Pattern(std::string text)
    : text_(std::move(text)),
      names_jars_(text_.find_first_of("/-") != kNone ||
                  std::ranges::any_of(kArchiveExtensions, [&](std::string_view end) { return text_.ends_with(end); })) {
    if (text_.size() > 1 && (text_.ends_with('/') || text_.ends_with('.'))) text_.pop_back();
}

bool Pattern::matches(std::string_view class_name, std::string_view jar) const {
    if (names_jars_) return matches_jar(text_, jar);
    // "*.Config" means a class, so only a pattern without a wildcard reaches into the packages below.
    const bool is_literal = text_.find('*') == kNone;
    return matches_start(text_, class_name, [&](char next) { return next == '$' || (is_literal && next == '.'); });
}

std::vector<Pattern> to_patterns(const std::vector<std::string>& texts) {
    return std::vector<Pattern>(texts.begin(), texts.end());
}

bool any_matches(std::span<const Pattern> patterns, std::string_view class_name, std::string_view jar) {
    return std::ranges::any_of(patterns, [&](const Pattern& pattern) { return pattern.matches(class_name, jar); });
}

}  // namespace clinit::config
