#include <toml++/toml.h>

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"
#include "tests/support/reported.hpp"

namespace clinit::tests {
namespace {

std::string text(const toml::table& bug, std::string_view key) { return bug[key].value_or(std::string()); }

std::vector<std::string> texts(const toml::table& bug, std::string_view key) {
    std::vector<std::string> values;
    if (const toml::array* array = bug[key].as_array()) {
        for (const toml::node& value : *array) values.push_back(value.value_or(std::string()));
    }
    return values;
}

/// The classes of an installed JDK, under another version number.
std::string relabelled_jdk(const Workspace& workspace, const std::string& version) {
    workspace.write("jdk/release", "JAVA_VERSION=\"" + version + "\"\n");
    std::filesystem::create_directory_symlink(jdk_home(std::stoi(version)) / "lib", workspace.path() / "jdk/lib");
    return (workspace.path() / "jdk").string();
}

bool is_reported(const toml::table& bug, const std::string& version, const std::string& shadowed_by = {}) {
    std::vector<std::string> coordinates{text(bug, "artifact") + ":" + version};
    for (const std::string& artifact : texts(bug, "beside")) coordinates.push_back(artifact + ":" + version);
    const std::vector<std::string> jars = maven_jars(coordinates);

    const Workspace workspace;
    std::vector<std::string> arguments;
    if (bug.contains("java_version")) arguments = {"--jdk", relabelled_jdk(workspace, text(bug, "java_version"))};
    std::string first_input = jars.front();
    if (!shadowed_by.empty()) {
        arguments.push_back(first_input);
        first_input = maven_jars({shadowed_by}).front();
    }
    UNSCOPED_INFO("checked " << first_input << " with the class path " << class_path_of(jars));

    const std::vector<std::string> classes = texts(bug, "classes");
    return std::ranges::any_of(check_input(first_input, jars, arguments), [&](const Reported& finding) {
        return finding.gates() && finding.rule == text(bug, "rule") &&
               contains(finding.message, text(bug, "message")) &&
               std::ranges::all_of(classes, [&](const std::string& name) { return finding.classes.contains(name); });
    });
}

TEST_CASE("Bugs of released libraries are reported, and their fixes silence them", "[.extended][known-bugs]") {
    const toml::table list = toml::parse(read_file(source_dir() / "testdata/known-bugs.toml"));
    for (const toml::node& entry : *list["bug"].as_array()) {
        const toml::table& bug = *entry.as_table();
        DYNAMIC_SECTION(text(bug, "id")) {
            CHECK(is_reported(bug, text(bug, "affected"), text(bug, "shadowed_by")) != bug.contains("reflection_only"));
            if (bug.contains("fixed")) CHECK_FALSE(is_reported(bug, text(bug, "fixed")));
            if (bug.contains("shadowed_by")) CHECK_FALSE(is_reported(bug, text(bug, "affected")));
        }
    }
}

}  // namespace
}  // namespace clinit::tests
