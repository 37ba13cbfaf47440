#include "config/text_file.hpp"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

namespace clinit::config {

std::string read_text_file(const std::filesystem::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream || std::filesystem::is_directory(file)) {
        throw std::system_error(stream ? EISDIR : errno, std::generic_category(), "cannot read " + file.string());
    }
    std::ostringstream content;
    content << stream.rdbuf();
    std::string text = std::move(content).str();
    if (text.find('\0') != std::string::npos) {
        throw std::runtime_error("cannot read " + file.string() + ": it is not text in UTF-8");
    }
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    return text;
}

std::vector<std::string> read_lines(const std::filesystem::path& file) {
    std::istringstream text(read_text_file(file));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (!line.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace clinit::config
