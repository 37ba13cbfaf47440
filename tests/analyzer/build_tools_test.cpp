#include "analyzer/commands/rules.hpp"
#include "config/settings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"
#include "tests/support/workspace.hpp"

using namespace clinit::tests;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kCache = "core/src/main/java/com/example/core/Cache.java";
constexpr std::string_view kFixedCache = "package com.example.core; public final class Cache {}";
constexpr std::string_view kHost = "web/src/main/java/com/example/web/Host.java";

std::string blocking_class(const std::string& package) {
    return "package " + package + ";\n\npublic final class Host {\n    static final String NAME = lookUp();\n\n" +
           "    private static String lookUp() {\n        try {\n" +
           "            return java.net.InetAddress.getLocalHost().getHostName();\n" +
           "        } catch (java.io.IOException e) {\n            return \"local\";\n        }\n    }\n}\n";
}

/// A copy of an example in testdata/, as a Git checkout on a machine that has clinit on its path.
class Example {
public:
    Example(const std::string& name, std::string tool) : tool_(std::move(tool)) {
        fs::copy(source_dir() / "testdata" / name, workspace_.path() / kFolder, fs::copy_options::recursive);
        write(".git/HEAD", "");
    }

    void write(const fs::path& file, std::string_view content) const { workspace_.write(kFolder / file, content); }
    std::string read(const fs::path& file) const { return read_file(workspace_.path() / kFolder / file); }

    std::string passes(const std::string& arguments) const { return build(arguments, true); }
    std::string fails(const std::string& arguments) const { return build(arguments, false); }

private:
    static constexpr std::string_view kFolder = "my project";

    std::string build(const std::string& arguments, bool should_pass) const {
        const CommandResult result = workspace_.shell(
            "cd " + shell_quoted(kFolder) + " && PATH=" + shell_quoted(clinit_binary().parent_path().string()) +
            ":$PATH " + tool_ + ' ' + arguments + " 2>&1");
        INFO(arguments << '\n' << result.out);
        REQUIRE((result.status == 0) == should_pass);
        return result.out;
    }

    Workspace workspace_;
    std::string tool_;
};

std::string maven() { return "MAVEN_OPTS=" + shell_quoted(kQuickJvm) + " mvn --batch-mode --threads 2"; }

/// A Gradle daemon that serves only this test.
class Gradle {
public:
    Gradle() {
        std::string program = home_.run(shell_quoted((source_dir() / "scripts/find-gradle").string()));
        program.pop_back();
        command_ = shell_quoted(program) + " --console=plain " +
                   shell_quoted("-Dorg.gradle.daemon.registry.base=" + home_.path().string()) + ' ' +
                   shell_quoted("-Dorg.gradle.jvmargs=" + std::string(kQuickJvm));
    }
    ~Gradle() { home_.shell(command_ + " --stop"); }

    const std::string& command() const { return command_; }

private:
    Workspace home_;
    std::string command_;
};

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
    const std::string text = read_file(source_dir() / "docs" / page);
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    REQUIRE_FALSE(blocks.empty());
    return blocks;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\n'; });
    return text;
}

}  // namespace

TEST_CASE("The snippets in the docs are those of the examples", "[docs]") {
    std::string examples;
    for (const char* file :
         {"maven/pom.xml", "spring-boot/reports/pom.xml", "gradle/gradle/clinit.gradle", "gradle/web/build.gradle"}) {
        examples += without_spaces(read_file(source_dir() / "testdata" / file));
    }
    for (const auto& [page, language] : {std::pair("maven.md", "xml"), std::pair("gradle.md", "groovy")}) {
        for (const std::string& block : code_blocks(page, language)) {
            INFO(block);
            CHECK(contains(examples, without_spaces(block)));
        }
    }
    const Workspace workspace;
    for (const std::string& block : code_blocks("configuration.md", "toml")) {
        if (contains(block, "accepted = [")) continue;
        CHECK_NOTHROW(
            clinit::config::read_settings(workspace.write("clinit.toml", block), clinit::analyzer::rule_names()));
    }
}

TEST_CASE("Maven fails on a hazard, and passes once it is accepted or fixed", "[.extended][maven]") {
    const Example example("maven", maven());
    CHECK(contains(example.fails("process-classes"), "Cache.java:10"));
    CHECK(contains(example.read("core/target/clinit.sarif"), "\"uri\": \"" + std::string(kCache)));
    example.passes("process-classes -Dclinit.skip -Dclinit.executable=absent");

    example.passes("process-classes -Dclinit.updateBaseline");
    // The only entry: without its provided and run-time dependencies, Pages would have missing-class entries too.
    CHECK(contains(example.read("clinit-baseline.toml"),
                   "accepted = [\n  { class = \"com.example.core.Cache\", rule = \"thread-start\""));
    CHECK(example.read("clinit-baseline.toml").ends_with("module = \"core\" },\n]\n"));

    example.write(kHost, blocking_class("com.example.web"));
    const std::string log = example.fails("process-classes");
    CHECK(contains(log, "1 in the baseline"));
    CHECK(contains(log, "warning[blocking-io]"));

    example.write(kHost, "package com.example.web; public final class Host {}");
    example.write(kCache, kFixedCache);
    CHECK(contains(example.passes("process-classes"),
                   "fixed since the baseline: thread-start in com.example.core.Cache"));
}

TEST_CASE("Gradle fails on a hazard, passes once it is accepted or fixed, and does no needless work",
          "[.extended][gradle]") {
    const Gradle gradle;
    const Example example("gradle", gradle.command());
    CHECK(contains(example.fails("check"), "--> " + std::string(kCache) + ":10"));
    CHECK(contains(example.passes("check -Pclinit.skip -Pclinit.executable=absent"), ":core:clinit SKIPPED"));

    example.passes("check -Pclinit.updateBaseline");
    CHECK(example.read("clinit-baseline.toml").ends_with("module = \"core\" },\n]\n"));
    example.passes("check");
    const std::string unchanged = example.passes("check");
    for (const char* line : {"Reusing configuration cache", ":core:clinit UP-TO-DATE", ":web:clinit UP-TO-DATE"})
        CHECK(contains(unchanged, line));

    example.write("clinit.toml", "");
    CHECK(contains(example.fails("check"), "warning[thread-start]"));
    example.write(kCache, kFixedCache);
    example.passes("check");
    example.write(kHost, blocking_class("com.example.web"));
    CHECK(contains(example.fails("check"), "warning[blocking-io]"));
}

TEST_CASE("A Spring Boot application adopts the gate with a baseline", "[.extended][spring-boot]") {
    const Example example("spring-boot", maven());
    const std::string first = example.fails("verify");
    const std::size_t start = first.find("classes: com.example.formats.Formats, com.example.reports.CsvFormat");
    INFO(first);
    REQUIRE(start != std::string::npos);
    CHECK(contains(first.substr(first.rfind("\n\n", start), 30), "[cycle-deadlock]"));
    const std::string cycle = first.substr(start, first.find("help:", start) - start);
    CHECK(contains(cycle, "reports-1.0.jar!/BOOT-INF/classes"));
    CHECK(contains(cycle, "reports-1.0.jar!/BOOT-INF/lib/formats-1.0.jar"));

    example.passes("verify -Dclinit.updateBaseline");
    example.write("reports/src/main/java/com/example/reports/Host.java", blocking_class("com.example.reports"));
    const std::string log = example.fails("verify");
    for (const char* part :
         {"warning[blocking-io]", "reports/src/main/java/com/example/reports/Host.java:", "help: ", "): 1 warning"})
        CHECK(contains(log, part));
}
