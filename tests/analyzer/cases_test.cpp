#include "tests/support/cases.hpp"

#include <algorithm>
#include <set>

#include "analyzer/rules/catalog.hpp"
#include "tests/support/catch.hpp"

namespace clinit::tests {
namespace {

using Faults = std::vector<std::string>;

void check_case(const Case& each, const std::filesystem::path& jar, const std::vector<std::string>& options = {}) {
    INFO(each.source().string() << ", compiled to " << jar.string());
    CHECK(each.faults(check_input(jar, {}, options)) == Faults{});
}

TEST_CASE("Each case gets the findings that its header expects", "[cases]") {
    static const std::vector<Case> cases = cases_in("cases", ".java");
    for (const Case& each : cases) {
        DYNAMIC_SECTION(each.name()) { check_case(each, case_jar(each.name())); }
    }
}

TEST_CASE("The cases get the same findings when compiled for Java 8", "[.extended][java-8]") {
    const std::vector<Case> cases = cases_in("cases", ".java");
    const CaseJars compiled = compile_cases(cases, {.options = "--release 8"});
    // The others use newer syntax or library methods.
    CHECK(compiled.jars.size() * 2 > cases.size());
    for (const Case& each : cases) {
        if (compiled.jars.contains(each.name())) check_case(each, compiled.jars.at(each.name()));
    }
}

TEST_CASE("The cases get the same findings when compiled by and run on JDK 25", "[.extended][java-25]") {
    const std::filesystem::path jdk = jdk_home(25);
    const std::vector<Case> cases = cases_in("cases", ".java");
    const CaseJars compiled = compile_cases(cases, {.home = jdk});
    INFO(compiled.messages);
    REQUIRE(compiled.jars.size() == cases.size());
    for (const Case& each : cases) check_case(each, compiled.jars.at(each.name()), {"--jdk", jdk.string()});
}

TEST_CASE("No two cases share a name", "[cases]") {
    std::set<std::string> names;
    for (const Case& each : cases_in("cases", ".java")) {
        INFO(each.source().string());
        CHECK(names.insert(each.name()).second);
    }
}

TEST_CASE("Every rule has a page and a case that expects it", "[cases]") {
    std::set<std::string> expected;
    for (const Case& each : cases_in("cases", ".java")) {
        for (const char* key : {"expect", "expect-note"}) {
            for (const std::string& line : each.header(key)) expected.insert(line.substr(0, line.find(' ')));
        }
    }
    expected.erase("none");
    // This rule needs two definitions of a class, which one jar cannot hold: see web_application_test.cpp.
    expected.insert("duplicate-class");

    std::set<std::string> rules;
    for (const analyzer::RuleInfo& rule : analyzer::rule_catalog()) {
        INFO("docs/rules/" << rule.name << ".md");
        CHECK_FALSE(rule.page().empty());
        rules.emplace(rule.name);
    }
    CHECK(rules == expected);
}

TEST_CASE("Scoring a case tells misses, false alarms and repeats", "[cases]") {
    const Workspace workspace;
    const Case sample(workspace.write("Sample.java", R"(// expect: early-read Config
// expect-note: loader-leak Hook
// allow: blocking-io
package cases;
)"));
    const Reported read{"early-read", "error", "too soon", "cases.Sample$Config.NAME", {"cases.Sample$Config"}};
    const Reported leak{"loader-leak", "note", "pinned", "", {"cases.Hook"}};
    const Reported io{"blocking-io", "warning", "sleeps", "", {"cases.Sample$Other"}};
    const Reported thread{"thread-start", "warning", "starts", "", {"cases.Sample$Other"}};

    CHECK(sample.faults({read, leak, io}) == Faults{});
    CHECK(sample.faults({}) == Faults{"missed early-read Config", "missed loader-leak Hook as a note"});
    CHECK(sample.faults({read, leak, thread}) == Faults{"false alarm thread-start Other: starts"});
    CHECK(sample.faults({read, leak, read}) == Faults{"reported twice: early-read Config"});
}

TEST_CASE("A member that a case's header removes is gone for the JVM", "[cases]") {
    const Workspace workspace;
    compile_java(workspace, "probe", {{"Probe.java", R"(
        public class Probe {
            public static void main(String[] names) throws Exception { Class.forName(names[0]); }
        })"}});
    const CommandResult result =
        workspace.shell("java -cp probe:" + shell_quoted(case_jar("FluentMethodGoneAfterDowngrade").string()) +
                        " Probe 'cases.FluentMethodGoneAfterDowngrade$Serialization'");
    CHECK(contains(result.err, "NoSuchMethodError"));
}

}  // namespace
}  // namespace clinit::tests
