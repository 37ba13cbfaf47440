#pragma once

/// Defines `name` in place of a library function, which stays callable as real_`name`. CMakeLists.txt finds each symbol
/// and passes it to the linker's --wrap option.
#define WRAP(result, name, symbol, ...)                    \
    result real_##name(__VA_ARGS__) asm("__real_" symbol); \
    result name(__VA_ARGS__) asm("__wrap_" symbol);        \
    result name(__VA_ARGS__)
