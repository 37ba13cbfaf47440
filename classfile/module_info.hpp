#pragma once

#include <map>
#include <string>
#include <vector>

#include "classfile/class_file.hpp"

namespace clinit::classfile {

/// What a module offers (JVMS 4.7.25), by internal names.
struct ModuleInfo {
    /// Packages, without those that are only for certain modules.
    std::vector<std::string> exported;
    std::vector<std::string> opened;
    /// By service.
    std::map<std::string, std::vector<std::string>> providers;
};

/// Empty for a class that is no module-info. Throws ReadError.
ModuleInfo read_module_info(const ClassFile& file);

}  // namespace clinit::classfile
