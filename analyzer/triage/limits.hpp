#pragma once

#include <cstddef>
#include <string_view>

// Everything that triage remembers has a bound, so its memory does not grow with the log.

namespace clinit::analyzer::triage {

/// A longer line is read in pieces of this size.
constexpr std::size_t kMaxLineBytes = std::size_t{4} << 20;
/// Of a name or an exception's message.
constexpr std::size_t kMaxTextBytes = 500;
/// Frames shown from the top of a stack. Initializer frames further down are kept as well.
constexpr std::size_t kTopFrames = 6;
/// Initializer frames, and held locks, of one stack.
constexpr std::size_t kMaxStackItems = 32;
/// Exceptions in one chain of causes.
constexpr std::size_t kMaxChain = 64;
/// Distinct failed or missing classes.
constexpr std::size_t kMaxClasses = 10'000;
/// Threads of one dump that initialize a class or hold a lock, and again threads that only wait.
constexpr std::size_t kMaxThreads = 2'000;
/// Distinct deadlocks, and again distinct hints.
constexpr std::size_t kMaxReports = 100;
/// Lines of other output that may interrupt a stack, and lines of a message before its first frame.
constexpr std::size_t kMaxGapInStack = 8;
constexpr std::size_t kMaxMessageLines = 200;

inline std::string_view bounded(std::string_view text) { return text.substr(0, kMaxTextBytes); }

}  // namespace clinit::analyzer::triage
