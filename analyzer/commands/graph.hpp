#pragma once

#include "analyzer/commands/command.hpp"

namespace clinit::analyzer {

std::unique_ptr<Command> graph_command();

}  // namespace clinit::analyzer
