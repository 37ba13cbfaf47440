#include "classfile/packaging/manifest.hpp"

#include "tests/support/catch.hpp"

namespace clinit::classfile {

TEST_CASE("A manifest is read as the JVM reads it", "[inputs][manifest]") {
    const Manifest manifest("A: one\r\nb: caf\xC3\r\n \xA9\rA: two\n\nName: section\nC: hidden\n");
    CHECK(manifest.value("a") == "two");
    CHECK(manifest.value("B") == "caf\xC3\xA9");
    CHECK_FALSE(manifest.has("C"));
    CHECK(Manifest("Multi-Release: True\n").is_multi_release());
    CHECK_FALSE(Manifest("Multi-Release: true").is_multi_release());
}

TEST_CASE("Class-Path holds URLs, of which only local ones count", "[inputs][manifest]") {
    const Manifest manifest(
        "Class-Path: a%20b.jar 100%.jar . file:/c.jar file:///d/ other:e.jar //host/f.jar g%00.jar\n");
    CHECK(manifest.class_path("lib") ==
          std::vector<std::filesystem::path>{"lib/a b.jar", "lib/100%.jar", "lib/./", "/c.jar", "/d/"});
}

TEST_CASE("Bundle-ClassPath holds paths with parameters", "[inputs][manifest]") {
    const Manifest manifest("Bundle-ClassPath: ., \"lib/a.jar\";x=1,./bin/,/b.jar;c.jar\n");
    CHECK(manifest.bundle_class_path() == std::vector<std::string_view>{"", "lib/a.jar", "bin", "b.jar", "c.jar"});
}

}  // namespace clinit::classfile
