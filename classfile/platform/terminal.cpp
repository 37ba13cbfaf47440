#include "classfile/platform/terminal.hpp"

#include <unistd.h>

namespace clinit::classfile {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace clinit::classfile
