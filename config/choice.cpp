#include "config/choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace clinit::config {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string unknown_choice(std::string_view what, std::string_view word, std::span<const std::string> choices) {
    std::vector<std::string> nearest(choices.begin(), choices.end());
    std::ranges::stable_sort(nearest, {}, [&](const std::string& choice) { return edit_distance(word, choice); });
    if (2 * edit_distance(word, nearest.front()) <= std::max(word.size(), nearest.front().size())) {
        return fmt::format("unknown {} '{}'; did you mean '{}'?", what, word, nearest.front());
    }
    std::string list;
    for (const std::string& choice : nearest) list += (list.empty() ? "" : ", ") + choice;
    return fmt::format("unknown {} '{}'; expected one of: {}", what, word, list);
}

}  // namespace clinit::config
