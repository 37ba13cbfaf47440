#include <cctype>
#include <set>

#include "analyzer/analysis.hpp"
#include "tests/classfile/fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"

namespace clinit::tests {

// Attributes are decoded when first asked for, so a fault in one may surface in any part of the analysis.
TEST_CASE_METHOD(InputsFixture, "No damaged byte in a class stops the analysis", "[inputs][damaged-class]") {
    const Files classes = read_folder(compile_java(*this, "classes", {{"A.java", R"(
        public class A {
            static final String NAME = "a";
            static Object made = new B();
            static { ((Runnable) C::touch).run(); }
            static class B extends A { static int size = made.hashCode(); }
            private static class C {
                static { synchronized (A.class) { B.size++; } }
                @Deprecated static void touch() throws Error {}
            }
            public static synchronized void enter() { C.touch(); new B(); }
        })"}}));
    const std::unique_ptr<classfile::Jdk> jdk = classfile::Jdk::locate({});
    std::set<std::string> escaped;
    int incomplete = 0;
    for (const auto& [file, bytes] : classes) {
        for (std::size_t at = 0; at < bytes.size(); at += kSanitized ? 41 : 1) {
            if (std::isalpha(static_cast<unsigned char>(bytes[at])) != 0) continue;
            std::string damaged = bytes;
            damaged[at] ^= 0x42;
            write("classes/" + file, damaged);
            try {
                incomplete += analyzer::Analysis(open({"classes"}), jdk.get(), {}).check().errors.empty() ? 0 : 1;
            } catch (const std::exception& error) {
                escaped.insert(file + " at " + std::to_string(at) + ": " + error.what());
            }
        }
        write("classes/" + file, bytes);
    }
    CHECK(escaped == std::set<std::string>());
    CHECK(incomplete > 0);
}

}  // namespace clinit::tests
