#pragma once

#include <span>
#include <string>
#include <string_view>

namespace clinit::config {

/// The message for a word that is none of `choices`: "unknown rule 'thread-strat'; did you mean 'thread-start'?". If
/// none is close, it lists them, the nearest first.
std::string unknown_choice(std::string_view what, std::string_view word, std::span<const std::string> choices);

}  // namespace clinit::config
