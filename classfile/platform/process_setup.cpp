#include "classfile/platform/process_setup.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace clinit::classfile {

void prepare_process(std::size_t stack_bytes) {
    rlimit stack{};
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < stack_bytes) {
        stack.rlim_cur = std::min<rlim_t>(stack_bytes, stack.rlim_max);
        setrlimit(RLIMIT_STACK, &stack);
    }
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace clinit::classfile
