#include <fmt/format.h>

#include "tests/support/cases.hpp"
#include "tests/support/catch.hpp"

namespace clinit::tests {
namespace {

using Labels = std::vector<std::string>;

Files sources_of(const std::string& generator) { return read_folder(source_dir() / "testdata/generated" / generator); }

TEST_CASE("What protoc generates passes the gate", "[.extended][generated]") {
    const std::string option = GENERATE("", "lite:");
    const Workspace workspace;
    const std::string machine = workspace.run("uname -m") == "aarch64\n" ? "aarch_64" : "x86_64";
    const std::string protoc = maven_jars({"com.google.protobuf:protoc:4.33.2:linux-" + machine + ":exe"}).at(0);
    for (const auto& [name, text] : sources_of("protobuf")) workspace.write(name, text);
    workspace.run(fmt::format("install {} protoc && mkdir java && ./protoc --java_out={}java *.proto",
                              shell_quoted(protoc), option));

    const std::vector<std::string> runtime = maven_jars({"com.google.protobuf:protobuf-java:4.33.2"});
    const auto jar =
        compile_java(workspace, "app.jar", read_folder(workspace.path() / "java"), {"-cp", class_path_of(runtime)});
    CAPTURE(option);
    CHECK(gating(check_input(jar, runtime)) == Labels{});
}

TEST_CASE("What Lombok generates passes the gate", "[.extended][generated]") {
    const Workspace workspace;
    const std::string lombok = class_path_of(maven_jars({"org.projectlombok:lombok:1.18.48"}));
    const auto jar =
        compile_java(workspace, "app.jar", sources_of("lombok"), {"-cp", lombok, "-processorpath", lombok});
    CHECK(gating(check_input(jar)) == Labels{});
}

TEST_CASE("What AutoValue generates passes the gate", "[.extended][generated]") {
    const Workspace workspace;
    const std::string processor = class_path_of(
        maven_jars({"com.google.auto.value:auto-value:1.11.1", "com.google.auto.value:auto-value-annotations:1.11.1"}));
    const auto jar =
        compile_java(workspace, "app.jar", sources_of("auto-value"), {"-cp", processor, "-processorpath", processor});
    CHECK(gating(check_input(jar)) == Labels{});
}

TEST_CASE("JaCoCo's probes neither add nor hide a finding", "[.extended][generated]") {
    // JaCoCo finds its probes through a dynamic constant from Java 11 on, and through a static field before.
    const Javac javac = GENERATE(Javac{}, Javac{.name = "java-8", .options = "--release 8"});
    const std::vector<CompiledCase> cases = compile_cases(javac).cases;
    const Workspace workspace;
    std::string command = fmt::format("java {} -cp {} org.jacoco.cli.internal.Main instrument --dest .", kQuickJvm,
                                      shell_quoted(class_path_of(maven_jars({"org.jacoco:org.jacoco.cli:0.8.16"}))));
    for (const CompiledCase& each : cases) command += " " + shell_quoted(each.jar.string());
    workspace.run(command);

    const std::vector<std::string> agent = maven_jars({"org.jacoco:org.jacoco.agent:0.8.16:runtime"});
    for (const CompiledCase& each : cases) {
        CAPTURE(each.jar);
        CHECK(each.source.faults(check_input(workspace.path() / each.jar.filename(), agent)) == Labels{});
    }
}

}  // namespace
}  // namespace clinit::tests
