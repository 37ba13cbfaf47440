#pragma once

#include <string>
#include <string_view>

#include "analyzer/report/safe_text.hpp"

namespace clinit::analyzer {

inline constexpr std::string_view kBold = "1";
inline constexpr std::string_view kFaint = "2";
inline constexpr std::string_view kRed = "1;31";
inline constexpr std::string_view kGreen = "1;32";
inline constexpr std::string_view kBlue = "1;34";

/// Text from anywhere, made safe and then coloured.
inline std::string paint(std::string_view text, std::string_view code, bool colour) {
    return colour ? "\x1b[" + std::string(code) + 'm' + terminal_text(text) + "\x1b[0m" : terminal_text(text);
}

}  // namespace clinit::analyzer
