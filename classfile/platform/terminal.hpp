#pragma once

#include <cstdio>

namespace clinit::classfile {

bool is_terminal(std::FILE* stream);

}  // namespace clinit::classfile
