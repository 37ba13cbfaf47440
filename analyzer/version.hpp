#pragma once

#include <string_view>

namespace clinit::analyzer {

std::string_view version();

}  // namespace clinit::analyzer
