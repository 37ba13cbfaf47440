#pragma once

#include <cstdint>
#include <string_view>

namespace clinit::config {

enum class Level : std::uint8_t { Note, Warning, Error };

std::string_view level_name(Level level);

}  // namespace clinit::config
