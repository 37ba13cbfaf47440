#pragma once

#include <string>
#include <string_view>

#include "analyzer/commands/command.hpp"
#include "classfile/class_path.hpp"

namespace clinit::analyzer {

/// Writes to standard output and flushes it. Throws std::system_error if that fails.
void print(std::string_view text);
void print_to_stderr(std::string_view text);
/// "clinit: error: MESSAGE" on standard error. The message may be any bytes.
void print_error(std::string_view message);
void print_problems(const std::vector<classfile::Problem>& errors);

/// Whether standard output is a terminal that should get colour.
bool use_colour();

Option output_option(std::string& file);
/// Whether a value of --output means standard output.
bool is_standard_output(const std::string& file);
/// Writes to what --output names: standard output, or a file that is replaced whole or not at all.
void write_output(const std::string& file, std::string_view content);

}  // namespace clinit::analyzer
