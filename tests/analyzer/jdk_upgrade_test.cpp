#include <fmt/format.h>

#include <set>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"
#include "tests/support/reported.hpp"

namespace clinit::tests {
namespace {

using Names = std::set<std::string>;

/// Initializes each class that it is given, and prints those that fail.
constexpr const char* kProbe = R"(
    public class Probe {
        public static void main(String[] names) throws Exception {
            for (String name : names) {
                try {
                    Class.forName(name);
                } catch (Error e) {
                    System.out.println(name);
                }
            }
        }
    })";

/// The body of each class's static block.
std::map<std::string, std::string> initializers() {
    return {
        {"UsesRemovedClass", "Compiler.disable();"},
        {"UsesRemovedMethod", "new Thread().suspend();"},
        {"LooksUpRemovedClass", "Class.forName(\"java.lang.Compiler\");"},
        {"LooksUpAddedMethod", "Thread.class.getMethod(\"ofVirtual\");"},
        {"LooksUpRemovedField", "Thread.class.getDeclaredField(\"stillborn\");"},
        {"RejectsNewReleases", "if (Runtime.version().feature() > 21) throw new IllegalStateException();"},
        {"RejectsOldReleases", R"(if (Integer.parseInt(System.getProperty("java.specification.version")) < 21)
                                      throw new IllegalStateException();)"},
        {"InstallsSecurityManager", "System.setSecurityManager(null);"},
        {"GuardsByRelease", "if (Runtime.version().feature() < 21) Compiler.disable();"},
        {"ProbesAndFallsBack", "try { Thread.class.getMethod(\"ofVirtual\"); } catch (NoSuchMethodException e) {}"},
    };
}

TEST_CASE("With --jdk 17 and 25, the classes reported are those that fail on each JVM", "[.extended][jdk-upgrade]") {
    Files sources;
    std::string names;
    for (const auto& [name, body] : initializers()) {
        sources[name + ".java"] =
            fmt::format("public class {} {{ static {{ try {{ {} }} catch (Exception e) {{ throw new Error(e); }} }} }}",
                        name, body);
        names += " " + name;
    }
    const Workspace workspace;
    const std::filesystem::path jar = compile_java(workspace, "app.jar", sources, {"--release", "17"});
    compile_java(workspace, "probe", {{"Probe.java", kProbe}}, {"--release", "17"});

    std::set<Names> outcomes;
    for (const int release : {17, 25}) {
        const std::filesystem::path jdk = jdk_home(release);
        std::istringstream failures(
            workspace.run(shell_quoted((jdk / "bin/java").string()) + " -cp probe:app.jar Probe" + names));
        const Names failed{std::istream_iterator<std::string>(failures), {}};

        Names reported;
        for (const Reported& finding : check_input(jar, {}, {"--jdk", jdk.string()})) {
            if (finding.gates()) reported.insert(finding.classes.begin(), finding.classes.end());
        }
        CAPTURE(release);
        CHECK(reported == failed);
        outcomes.insert(failed);
    }
    CHECK(outcomes.size() == 2);
}

}  // namespace
}  // namespace clinit::tests
