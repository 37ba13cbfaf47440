#include "config/level.hpp"

namespace clinit::config {

std::string_view level_name(Level level) {
    switch (level) {
        case Level::Note: return "note";
        case Level::Warning: return "warning";
        case Level::Error: return "error";
    }
    return {};
}

std::optional<Level> parse_level(std::string_view name) {
    for (const Level level : {Level::Note, Level::Warning, Level::Error}) {
        if (level_name(level) == name) return level;
    }
    return std::nullopt;
}

std::vector<std::string> failing_level_names() { return {"error", "warning", "note", "never"}; }

}  // namespace clinit::config
