#pragma once

#include <span>

#include "classfile/packaging/unpacker.hpp"

namespace clinit::classfile {

/// A way of laying out classes and libraries in an archive or a folder.
struct Packaging {
    bool (*matches)(const Package&);
    /// Returns the roots in the order that the packaging's launcher searches them.
    Roots (*unpack)(Package, const Unpacker&);
};

/// The first that matches applies. What matches none is a plain jar or class folder, or a collection of them.
std::span<const Packaging> packagings();

}  // namespace clinit::classfile
