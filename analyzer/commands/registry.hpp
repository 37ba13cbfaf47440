#pragma once

#include "analyzer/commands/command.hpp"

namespace clinit::analyzer {

/// In the order that --help lists them.
Commands all_commands();

}  // namespace clinit::analyzer
