#pragma once

#include <string_view>

namespace clinit::analyzer {

/// The text of a file under docs/rules/ or analyzer/assets/, by its path from the project's root; empty if there is
/// none.
std::string_view embedded_file(std::string_view path);

}  // namespace clinit::analyzer
