#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::tests {

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
};

std::filesystem::path source_dir();
std::filesystem::path clinit_binary();
std::string read_file(const std::filesystem::path& path);
std::string shell_quoted(std::string_view word);

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A scratch folder that commands run in, removed with the object.
class Workspace {
public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::filesystem::path& relative, std::string_view content) const;
    CommandResult shell(const std::string& command) const;
    CommandResult clinit(const std::vector<std::string>& arguments) const;

private:
    std::filesystem::path path_;
};

}  // namespace clinit::tests
