#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"
#include "tests/support/reported.hpp"

namespace clinit::tests {
namespace {

using Labels = std::vector<std::string>;

std::string library(const std::string& source) {
    const Workspace workspace;
    return read_file(compile_java(workspace, "lib.jar", {{"Library.java", "package lib;\n" + source}}));
}

std::string archive(const Files& entries) {
    const Workspace workspace;
    write_jar(workspace.path() / "archive", entries);
    return read_file(workspace.path() / "archive");
}

std::string war(Files entries) {
    entries["WEB-INF/web.xml"] = "<web-app/>";
    return archive(entries);
}

std::string ear(Files entries) {
    entries["META-INF/application.xml"] = "<application/>";
    return archive(entries);
}

/// "LEVEL RULE CLASS" for every class of every finding, notes too.
Labels check(const std::string& name, const std::string& bytes) {
    const Workspace workspace;
    Labels labels;
    for (const Reported& finding : check_input(workspace.write(name, bytes))) {
        for (const std::string& each : finding.classes)
            labels.push_back(finding.level + " " + finding.rule + " " + each);
    }
    std::ranges::sort(labels);
    return labels;
}

constexpr const char* kRegistry = R"(
    public class Library {
        public static final java.util.List<Object> LISTENERS = new java.util.ArrayList<>();
    })";

TEST_CASE("A shutdown hook is a warning inside a war or an ear, and a note elsewhere", "[web-application]") {
    const std::string jar = library(R"(
        public class Library {
            static { Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("bye"))); }
        })");
    const std::string packed = war({{"WEB-INF/lib/lib.jar", jar}});

    CHECK(check("lib.jar", jar) == Labels{"note loader-leak lib.Library"});
    CHECK(check("shop.war", packed) == Labels{"warning loader-leak lib.Library"});
    CHECK(check("shop.ear", ear({{"shop.war", packed}})) == Labels{"warning loader-leak lib.Library"});
}

TEST_CASE("A war's class pins its loader by joining a registry of the ear, but not one of the war",
          "[web-application]") {
    const Workspace workspace;
    const std::string registry = library(kRegistry);
    workspace.write("registry.jar", registry);
    const std::string listener = read_file(compile_java(workspace, "listener.jar", {{"Listener.java", R"(
        package web;
        public class Listener {
            static { lib.Library.LISTENERS.add(new Listener()); }
        })"}},
                                                        {"-cp", "registry.jar"}));

    const std::string alone = war({{"WEB-INF/lib/listener.jar", listener}});
    CHECK(check("shop.ear", ear({{"lib/registry.jar", registry}, {"shop.war", alone}})) ==
          Labels{"warning loader-leak web.Listener"});
    CHECK(check("shop.war", war({{"WEB-INF/lib/listener.jar", listener}, {"WEB-INF/lib/registry.jar", registry}})) ==
          Labels{});
}

TEST_CASE("A class with static state in both an ear and its war is a warning", "[web-application]") {
    const std::string jar = library(kRegistry);
    const std::string packed = war({{"WEB-INF/lib/lib.jar", jar}});

    CHECK(check("shop.ear", ear({{"lib/lib.jar", jar}, {"shop.war", packed}})) ==
          Labels{"warning duplicate-class lib.Library"});
    // Sibling wars cannot see each other, so no object crosses between the two copies.
    CHECK(check("shop.ear", ear({{"admin.war", packed}, {"shop.war", packed}})) == Labels{});
}

TEST_CASE("A class without static state may be defined twice", "[web-application]") {
    const std::string jar = library("public class Library { public static final int LIMIT = 3; int size; }");
    CHECK(check("shop.ear", ear({{"lib/lib.jar", jar}, {"shop.war", war({{"WEB-INF/lib/lib.jar", jar}})}})) ==
          Labels{});
}

TEST_CASE("A class shadowed by different bytes is a note that names the winner", "[web-application]") {
    const std::string first = library(kRegistry);
    const std::string second = library("public class Library { static Object other = new Object(); }");
    const Workspace workspace;
    const std::vector<Reported> findings =
        check_input(workspace.write("shop.war", war({{"WEB-INF/lib/a.jar", first}, {"WEB-INF/lib/b.jar", second}})));

    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "duplicate-class");
    CHECK(findings[0].level == "note");
    CHECK(contains(findings[0].message, "a.jar"));
    CHECK(check("shop.war", war({{"WEB-INF/lib/a.jar", first}, {"WEB-INF/lib/b.jar", first}})) == Labels{});
}

}  // namespace
}  // namespace clinit::tests
