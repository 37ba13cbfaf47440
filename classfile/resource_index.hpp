#pragma once

#include <span>
#include <vector>

#include "classfile/packaging/root.hpp"

namespace clinit::classfile {

/// Which stores have a file of which name, so that a search for a resource need not ask every jar.
class ResourceIndex {
public:
    explicit ResourceIndex(std::span<const Root* const> roots);

    /// Removes positions in `roots` that cannot have the path. Class files are too many to index, so they remove none.
    void narrow(std::vector<std::uint32_t>& positions, std::string_view path) const;

private:
    std::span<const Root* const> roots_;
    NameMap<std::vector<const Store*>> stores_;  ///< by file name, sorted
};

}  // namespace clinit::classfile
