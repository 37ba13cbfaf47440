#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace clinit::classfile {

/// What joins the entries of a class path or of PATH.
inline constexpr std::string_view kPathSeparator = ":";

/// The program that a shell would run for this name, with links resolved.
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace clinit::classfile
