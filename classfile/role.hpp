#pragma once

#include <cstdint>

namespace clinit::classfile {

enum class Role : std::uint8_t {
    Input,          ///< named as INPUT, outside its nested library jars
    NestedLibrary,  ///< a library jar inside an INPUT
    Context,        ///< from --classpath or a manifest's Class-Path
};

}  // namespace clinit::classfile
