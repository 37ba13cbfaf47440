#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::classfile {

struct Property {
    std::string key;
    std::optional<std::string>
        value;  ///< nothing unless it is plain ASCII, as the rest depends on how the file is read
};

/// The entries of a .properties file in order, as java.util.Properties.load reads them.
std::vector<Property> read_properties(std::string_view text);

}  // namespace clinit::classfile
