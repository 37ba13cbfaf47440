#pragma once

#include <string>
#include <string_view>

namespace clinit::analyzer {

/// Valid UTF-8 from UTF-8, a class file's modified UTF-8 or junk. What means nothing becomes U+FFFD.
std::string to_utf8(std::string_view bytes);

/// The same, with line breaks, terminal controls and direction overrides spelled out as \uXXXX.
std::string terminal_text(std::string_view bytes);

}  // namespace clinit::analyzer
