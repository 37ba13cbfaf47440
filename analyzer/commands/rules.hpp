#pragma once

#include "analyzer/commands/command.hpp"

namespace clinit::analyzer {

std::vector<std::string> rule_names();

std::unique_ptr<Command> rules_command();

}  // namespace clinit::analyzer
