#pragma once

#include "analyzer/commands/command.hpp"

namespace clinit::analyzer {

std::unique_ptr<Command> manual_command();

}  // namespace clinit::analyzer
