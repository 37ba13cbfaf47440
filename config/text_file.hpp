#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clinit::config {

/// A UTF-8 file that a person may have saved, without its byte order mark. Throws an error that names the file.
std::string read_text_file(const std::filesystem::path& file);

/// The lines of such a file that are not empty.
std::vector<std::string> read_lines(const std::filesystem::path& file);

}  // namespace clinit::config
