#include "classfile/storage/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classfile/bytes.hpp"

namespace clinit::classfile {

void limits::check_entry_size(std::uint64_t size) {
    if (size <= kEntrySize) return;
    throw ReadError(
        fmt::format("its {} bytes are over the limit of {} MiB for one entry", size, kEntrySize / kMebibyte));
}

void Quota::spend(std::uint64_t amount) {
    if (amount <= limit_ && spent_.fetch_add(amount) + amount <= limit_) return;
    throw LimitError(fmt::format("it is over the limit of {} {}", limit_ / unit_, what_));
}

Allowance::Allowance(std::uint64_t size_on_disk)
    : inflated_bytes(std::max(limits::kInflatedSize, limits::kInflationRatio * size_on_disk), "MiB when inflated",
                     limits::kMebibyte) {}

}  // namespace clinit::classfile
