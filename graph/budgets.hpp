#pragma once

#include <cstddef>
#include <cstdint>

/// How far the interpreter and the searches go. The limits count steps and sizes, never time, so that results repeat.
namespace clinit::graph::budget {

/// Instructions in called methods that one initializer gets at full precision. After these, each method is entered
/// once more for each set of argument classes, and loops are summarized at once.
inline constexpr std::uint32_t kPreciseSteps = 10'000;
/// After these, calls are no longer entered; the initializer's own instructions always run.
inline constexpr std::uint32_t kSteps = 60'000;
/// Until a replay has taken this many in all, each member of its cycle has those two to itself.
inline constexpr std::uint32_t kReplaySteps = 150'000;
/// The first two for all paths that only run when a setting is changed or are a guess, which do not count towards
/// those.
inline constexpr std::uint32_t kPreciseUnusualSteps = 2'500;
inline constexpr std::uint32_t kUnusualSteps = 8'000;
/// The first two for an ordinary method, which is only asked what it reaches first.
inline constexpr std::uint32_t kPreciseProbeSteps = 1'000;
inline constexpr std::uint32_t kProbeSteps = 4'000;

/// Calls this near to the initializer are entered every time, and for as many steps again, so that one costly line does
/// not hide the next.
inline constexpr std::uint32_t kAlwaysEnteredDepth = 3;
/// Undecided branches that code can lie behind and still be taken to run.
inline constexpr int kDoubts = 4;

inline constexpr std::uint32_t kCallDepth = 120;
/// Activations of one method on the stack, when no undecided branch lies between them and when one does.
inline constexpr int kDecidedRecursion = 12;
inline constexpr int kUndecidedRecursion = 1;
/// Frames, summed over the initializers that wait for each other, that may be on one C++ stack.
inline constexpr std::uint32_t kStackedFrames = 400;
/// Other members of a cycle that one replay runs. The rest are only noted as needed.
inline constexpr int kReplayedInitializers = 96;

/// Turns of a loop that are run one by one: one that makes calls, one that only computes, and one that an undecided
/// branch can leave.
inline constexpr std::uint32_t kLoopTurns = 600;
inline constexpr std::uint32_t kArithmeticLoopTurns = 40;
inline constexpr std::uint32_t kUndecidedLoopTurns = 12;
/// Further turns on generalized values, unless they settle sooner. The second is for a path that is a guess.
inline constexpr int kWideningTurns = 2;
inline constexpr int kGuessedWideningTurns = 1;

/// Alternatives that one value can hold.
inline constexpr std::size_t kChoices = 6;
/// Elements that are tracked one by one.
inline constexpr std::int64_t kArrayElements = 1024;
inline constexpr std::int64_t kDataArrayElements = 64;  ///< of a primitive type other than int, which switch maps use
inline constexpr std::size_t kCollectionElements = 256;
inline constexpr std::int64_t kRangeElements = 32;  ///< of IntStream.range and the like
inline constexpr std::size_t kTextLength = 1024;

/// Operations of one stream, and streams nested by flatMap.
inline constexpr std::size_t kStreamStages = 64;
inline constexpr int kFlatMapDepth = 4;
/// Threads and tasks that are kept for a later wait.
inline constexpr std::size_t kTasks = 64;

/// Objects that a finished initializer keeps for the classes that use it.
inline constexpr std::size_t kKeptObjects = 2'000;
/// Changed objects of other classes that it passes on to them.
inline constexpr std::size_t kKeptChanges = 48;

/// Supertypes above a class, along its longest line.
inline constexpr std::uint32_t kHierarchyDepth = 200;

/// The search for code that reaches a class first: callers to climb through, classes to read and methods to interpret.
inline constexpr int kCallerDepth = 4;
inline constexpr std::size_t kUserClasses = 40;
inline constexpr int kProbes = 12;
/// Methods to interpret for one lock, in the search for one that holds it while it triggers a class.
inline constexpr std::size_t kLockHolders = 64;

}  // namespace clinit::graph::budget
