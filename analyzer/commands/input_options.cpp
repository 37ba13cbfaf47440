#include "analyzer/commands/input_options.hpp"

#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace clinit::analyzer {
namespace {

/// Whether the file starts as a zip archive or a class file does. No report does, so `-o *.jar` is a slip.
bool holds_classes(const std::string& file) {
    std::string magic(4, '\0');
    std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
    return magic == "PK\x03\x04" || magic == "\xCA\xFE\xBA\xBE";
}

}  // namespace

void add_input_options(std::vector<Option>& options, InputOptions& target, bool inputs_required) {
    const std::vector<Option> added = {
        {"INPUT", &target.inputs, "", "Jars, wars, class folders or class files to report on", {}, inputs_required},
        {"--classpath", &target.class_path, "PATHS", "Dependencies, as for java -cp; may be repeated"},
        {"--classpath-file", &target.class_path_files, "FILE", "A file that holds more of the class path, unquoted"},
        {"--jdk", &target.jdk, "DIR", "The JDK that the code runs on (default: JAVA_HOME, then the path)"},
        {"--release", &target.release, "N", "The Java release for multi-release jars (default: the JDK's)"},
        {"--add-opens", &target.add_opens, "MODULE/PACKAGE", "A JDK package that is opened at run time"},
        {"--add-exports", &target.add_exports, "MODULE/PACKAGE", "A JDK package that is exported at run time"},
        {"--include", &target.include, "PATTERN", "Report only on these packages, classes or jars"},
        {"--exclude", &target.exclude, "PATTERN", "Do not report on these packages, classes or jars"},
        {"--config", &target.config, "FILE", "Settings (default: the nearest clinit.toml, here or above)"},
        {"--no-config", &target.no_config, "", "Do not look for clinit.toml"},
        {"-j,--jobs", &target.jobs, "N", "Threads to use (default: one for each core)"},
    };
    options.insert(options.end(), added.begin(), added.end());
}

void refuse_to_overwrite_inputs(const std::string& file, const InputOptions& options) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return;
    bool is_input = holds_classes(file);
    for (const std::string& input : options.inputs) is_input |= std::filesystem::equivalent(file, input, ignored);
    if (is_input) throw std::runtime_error("will not overwrite " + file + ", which holds classes");
}

}  // namespace clinit::analyzer
