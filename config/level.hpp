#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::config {

enum class Level : std::uint8_t { Note, Warning, Error };

std::string_view level_name(Level level);
/// Nothing for a word that names no level, such as "off" or "never".
std::optional<Level> parse_level(std::string_view name);
/// The values of --fail-on.
std::vector<std::string> failing_level_names();

}  // namespace clinit::config
