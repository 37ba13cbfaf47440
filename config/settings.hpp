#pragma once

#include <optional>

#include "config/level.hpp"
#include "config/pattern.hpp"

namespace clinit::config {

struct Settings {
    /// Nothing: never fail.
    std::optional<Level> fail_on = Level::Warning;
    Scope scope;
};

}  // namespace clinit::config
