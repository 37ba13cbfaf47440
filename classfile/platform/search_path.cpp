#include "classfile/platform/search_path.hpp"

#include <unistd.h>

#include <cstdlib>

#include "classfile/strings.hpp"

namespace clinit::classfile {

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* folders = std::getenv("PATH");
    if (folders == nullptr) return std::nullopt;
    for (const std::string_view folder : split(folders, kPathSeparator)) {
        std::error_code error;
        std::filesystem::path program = std::filesystem::canonical(std::filesystem::path(folder) / name, error);
        if (std::filesystem::is_regular_file(program, error) && ::access(program.c_str(), X_OK) == 0) return program;
    }
    return std::nullopt;
}

}  // namespace clinit::classfile
