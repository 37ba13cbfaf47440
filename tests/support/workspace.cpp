#include "tests/support/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace clinit::tests {

namespace fs = std::filesystem;

fs::path source_dir() { return CLINIT_SOURCE_DIR; }

fs::path clinit_binary() {
    const char* other = std::getenv("CLINIT");
    return other != nullptr ? fs::absolute(other) : fs::path(CLINIT_BINARY_DIR) / "clinit";
}

std::string read_file(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

std::string shell_quoted(std::string_view word) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

Workspace::Workspace() {
    std::string pattern = (fs::temp_directory_path() / "clinit-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
    path_ = fs::path(pattern) / "work";
    fs::create_directory(path_);
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(path_.parent_path(), ignored);
}

fs::path Workspace::write(const fs::path& relative, std::string_view content) const {
    fs::path file = path_ / relative;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

CommandResult Workspace::shell(const std::string& command) const {
    const std::string line =
        "cd " + shell_quoted(path_.string()) + " && (" + command + "\n) >../out 2>../err </dev/null";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(path_ / "../out"), read_file(path_ / "../err")};
}

std::string Workspace::run(const std::string& command) const {
    CommandResult result = shell(command);
    if (result.status != 0) throw std::runtime_error(command + " failed:\n" + result.out + result.err);
    return std::move(result.out);
}

CommandResult Workspace::clinit(const std::vector<std::string>& arguments) const {
    // A run that hangs fails its test, with status 124, rather than hold up all the others.
    std::string command = (kSanitized ? "timeout 600 " : "timeout 120 ") + shell_quoted(clinit_binary().string());
    for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
    return shell(command);
}

}  // namespace clinit::tests
