#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"

namespace clinit::tests {

TEST_CASE("a cycle counts when its input class only extends a class on the class path", "[context]") {
    const Workspace workspace;
    compile_java(workspace, "lib.jar", {{"lib/Format.java", R"(package lib;
        public class Format { static { try { Class.forName("app.Csv"); } catch (ClassNotFoundException e) {} } })"}});
    compile_java(workspace, "app.jar", {{"app/Csv.java", "package app; public class Csv extends lib.Format {}"}},
                 {"-cp", "lib.jar"});
    const CommandResult result = workspace.clinit({"check", "--classpath", "lib.jar", "app.jar"});
    CHECK(result.status == 1);
    CHECK(contains(result.out, "two threads can deadlock initializing Format and Csv"));
}

TEST_CASE("a call into an unseen library may throw what its caller catches", "[context]") {
    const Workspace workspace;
    compile_java(workspace, "lib.jar", {{"lib/Classes.java", R"(package lib;
        public class Classes { public static void load(String name) throws Exception { Class.forName(name); } })"}});
    compile_java(workspace, "app.jar", {{"app/Bridge.java", R"(package app;
        public class Bridge { static {
            boolean clashes = false;
            try { lib.Classes.load("other.Bridge"); clashes = true; } catch (Exception e) {}
            if (clashes) throw new IllegalStateException();
        } })"}},
                 {"-cp", "lib.jar"});
    CHECK(workspace.clinit({"check", "app.jar"}).status == 0);
}

}  // namespace clinit::tests
