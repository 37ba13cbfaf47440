#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>

namespace clinit::classfile {

/// What keeps a hostile archive from exhausting memory or time. docs/inputs.md states each of them.
namespace limits {
inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20U;
/// One class, manifest or resource.
inline constexpr std::uint64_t kEntrySize = 64 * kMebibyte;
/// Archives inside archives: a jar in a war in an ear is at depth 2.
inline constexpr int kNestingDepth = 8;

// The rest hold for one file or folder on disk, with everything nested in it.
inline constexpr std::uint64_t kEntries = 2'000'000;
inline constexpr std::uint64_t kNestedArchives = 10'000;
inline constexpr std::uint64_t kClassFolders = 500;
/// Classes and nested archives may inflate to this size, or to kInflationRatio times the size on disk if that is more.
inline constexpr std::uint64_t kInflatedSize = 512 * kMebibyte;
inline constexpr std::uint64_t kInflationRatio = 20;
/// The entries of a folder that the user did not name: `Class-Path: .` may mean a whole home folder.
inline constexpr std::uint64_t kImpliedFolderEntries = 100'000;

/// Throws ReadError past kEntrySize.
void check_entry_size(std::uint64_t size);
}  // namespace limits

/// Refuses a whole input. Its parts are opened in parallel, so which of them crossed the limit is a matter of timing.
class LimitError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An amount that threads draw on together.
class Quota {
public:
    Quota(std::uint64_t limit, const char* what, std::uint64_t unit = 1) : limit_(limit), unit_(unit), what_(what) {}

    /// Throws LimitError.
    void spend(std::uint64_t amount);

private:
    std::atomic<std::uint64_t> spent_ = 0;
    std::uint64_t limit_;
    std::uint64_t unit_;
    const char* what_;
};

/// What one input may use.
struct Allowance {
    explicit Allowance(std::uint64_t size_on_disk);

    Quota entries{limits::kEntries, "entries"};
    Quota nested_archives{limits::kNestedArchives, "nested archives"};
    Quota class_folders{limits::kClassFolders, "class folders"};
    Quota inflated_bytes;
};

}  // namespace clinit::classfile
