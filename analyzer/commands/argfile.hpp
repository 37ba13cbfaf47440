#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clinit::analyzer {

/// Splits text as the `java` launcher splits an argument file.
std::vector<std::string> split_arguments(std::string_view text);

/// Replaces each @FILE with the arguments in it, without nesting. "@@" stands for a leading "@".
std::vector<std::string> expand_argfiles(const std::vector<std::string>& arguments);

}  // namespace clinit::analyzer
