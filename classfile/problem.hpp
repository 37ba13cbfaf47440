#pragma once

#include <string>

namespace clinit::classfile {

/// Something to tell the user about one file.
struct Problem {
    std::string file;
    std::string cause;

    auto operator<=>(const Problem&) const = default;
};

}  // namespace clinit::classfile
