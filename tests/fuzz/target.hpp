#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "classfile/bytes.hpp"

/// libFuzzer's entry point. A target lets the errors that mean "bad input" pass; anything else is a crash.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace clinit::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

template <typename Read>
void tolerate_bad_input(const Read& read) {
    try {
        read();
    } catch (const classfile::ReadError&) {
        return;
    }
}

inline void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace clinit::fuzz
