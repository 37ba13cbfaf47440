#pragma once

#include <string>
#include <vector>

#include "analyzer/commands/command.hpp"

namespace clinit::analyzer {

/// Parses the arguments after the program's name and runs the command that they choose. Prints any error.
ExitStatus run_command_line(const Commands& commands, const std::vector<std::string>& arguments);

}  // namespace clinit::analyzer
