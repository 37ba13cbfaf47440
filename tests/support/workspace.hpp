#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clinit::tests {

/// A sanitized binary is many times slower, and cannot run under a limit on its address space.
#ifdef CLINIT_SANITIZED
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
};

std::filesystem::path source_dir();
/// $CLINIT, or else the binary that was built with the tests.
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
    /// The output of a shell command that must succeed; throws with what it printed if it does not.
    std::string run(const std::string& command) const;
    CommandResult clinit(const std::vector<std::string>& arguments) const;

private:
    std::filesystem::path path_;
};

}  // namespace clinit::tests
