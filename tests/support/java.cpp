#include "tests/support/java.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include <sstream>
#include <stdexcept>

namespace clinit::tests {

namespace fs = std::filesystem;

std::vector<std::string> script_output(const std::string& script, const std::vector<std::string>& arguments) {
    std::string command = shell_quoted((source_dir() / "scripts" / script).string());
    for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
    std::istringstream output(Workspace().run(command));
    std::vector<std::string> lines;
    for (std::string line; std::getline(output, line);) lines.push_back(line);
    return lines;
}

fs::path compile_java(const Workspace& workspace, const fs::path& output, const Files& files,
                      const std::vector<std::string>& javac_options) {
    const Workspace scratch;
    const fs::path classes = scratch.path() / "classes";
    std::string command = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -nowarn -encoding UTF-8 -d " +
                          shell_quoted(classes.string());
    for (const std::string& option : javac_options) command += " " + shell_quoted(option);
    for (const auto& [path, text] : files) {
        if (path.ends_with(".java")) {
            command += " " + shell_quoted(scratch.write("sources/" + path, text).string());
        } else {
            scratch.write(classes / path, text);
        }
    }
    workspace.run(command);

    fs::path result = workspace.path() / output;
    fs::create_directories(result.parent_path());
    if (result.extension() == ".jar") {
        write_jar(result, read_folder(classes));
    } else {
        fs::copy(classes, result, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
    return result;
}

Files read_folder(const fs::path& folder) {
    Files files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().lexically_relative(folder).string()] = read_file(entry);
    }
    return files;
}

void write_jar(const fs::path& jar, const Files& entries) {
    zip_t* archive = zip_open(jar.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    if (archive == nullptr) throw std::runtime_error("cannot create " + jar.string());
    bool written = true;
    for (const auto& [name, bytes] : entries) {
        zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
        written = written && zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_UTF_8) >= 0;
    }
    if (!written || zip_close(archive) != 0) throw std::runtime_error("cannot write " + jar.string());
}

fs::path jdk_home(int release) { return script_output("find-jdk", {std::to_string(release)}).at(0); }

std::vector<std::string> maven_jars(const std::vector<std::string>& coordinates) {
    return script_output("maven-jars", coordinates);
}

std::string class_path_of(const std::vector<std::string>& jars) { return fmt::format("{}", fmt::join(jars, ":")); }

}  // namespace clinit::tests
