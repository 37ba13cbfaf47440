#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/support/workspace.hpp"

namespace clinit::tests {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

/// Compiles the `.java` files with the real javac and copies the others as resources. `output` is relative to the
/// workspace: a jar if it ends in ".jar", else a folder. Options such as {"-cp", "lib.jar"} are relative to it too.
/// Returns the output's full path; throws with javac's messages.
std::filesystem::path compile_java(const Workspace& workspace, const std::filesystem::path& output, const Files& files,
                                   const std::vector<std::string>& javac_options = {});

Files read_folder(const std::filesystem::path& folder);
void write_jar(const std::filesystem::path& jar, const Files& entries);

/// Options that make a short-lived JVM start sooner.
inline constexpr std::string_view kQuickJvm = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData";

/// The lines that a program in scripts/ prints. Throws if it fails.
std::vector<std::string> script_output(const std::string& script, const std::vector<std::string>& arguments);

/// The home of a JDK of this release, which may have to be downloaded: for extended tests.
std::filesystem::path jdk_home(int release);

/// The jars of some "group:artifact:version" coordinates and of what they need at run time, the named ones first.
/// They may have to be downloaded: for extended tests.
std::vector<std::string> maven_jars(const std::vector<std::string>& coordinates);

std::string class_path_of(const std::vector<std::string>& jars);

}  // namespace clinit::tests
