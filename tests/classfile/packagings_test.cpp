#include <algorithm>

#include "tests/classfile/fixture.hpp"
#include "tests/classfile/hazard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/reported.hpp"

namespace clinit::tests {
namespace {

/// A jar that defines M.
std::string jar_of(const std::string& mark) { return zip({class_entry("M", mark)}); }

}  // namespace

TEST_CASE_METHOD(InputsFixture, "Spring Boot searches entries in order when packed, and its index when exploded",
                 "[inputs][packagings]") {
    const ZipEntries entries = {
        stored("BOOT-INF/lib/c.jar", jar_of("c")),
        stored("BOOT-INF/lib/a.jar", jar_of("a")),
        stored("BOOT-INF/lib/b.jar", jar_of("b")),
        class_entry("App", "", "BOOT-INF/classes/"),
        class_entry("boot/Launcher"),
        {"BOOT-INF/classpath.idx",
         "- \"BOOT-INF/lib/b.jar\"\r\n- \"BOOT-INF/lib/c.jar\"\r\n- \"BOOT-INF/lib/a.jar\"\r\n"}};
    write("app.jar", zip(entries));
    write_folder("exploded", entries);
    CHECK(is_whole(open({"app.jar"})));
    CHECK(containers() == Lines{"library app.jar", "input app.jar!/BOOT-INF/classes",
                                "library app.jar!/BOOT-INF/lib/c.jar", "library app.jar!/BOOT-INF/lib/a.jar",
                                "library app.jar!/BOOT-INF/lib/b.jar"});
    CHECK(loaded("M") == "c");
    open({"exploded"});
    CHECK(loaded("M") == "b");
}

TEST_CASE_METHOD(InputsFixture, "Each application has its own loader, which the class path cannot shadow",
                 "[inputs][packagings]") {
    write("one.jar", zip({stored("BOOT-INF/lib/m.jar", jar_of("one")), class_entry("One", "", "BOOT-INF/classes/")}));
    write("two.jar", zip({stored("BOOT-INF/lib/m.jar", jar_of("two"))}));
    write("plain.jar", zip({class_entry("Plain", "plain")}));
    write("context.jar", jar_of("context"));
    open({"one.jar", "two.jar", "plain.jar"}, {"context.jar"});
    CHECK(loaded("M", "one.jar") == "one");
    CHECK(loaded("M", "two.jar") == "two");
    CHECK(loaded("M", "plain.jar") == "context");
    CHECK(loaded("One", "two.jar") == "absent");
    CHECK(loaded("Plain", "two.jar") == "plain");
    CHECK(duplicates().empty());

    const classfile::ClassPath& mixed = open({"one.jar", "plain.jar"});
    CHECK(mixed.is_whole(mixed.containers().front().loader));
    CHECK_FALSE(mixed.is_whole(mixed.containers().back().loader));
    CHECK_FALSE(is_whole(mixed));

    open({"plain.jar"}, {"two.jar"});
    CHECK(loaded("M") == "two");
}

TEST_CASE_METHOD(InputsFixture, "A war comes before its server, whose classes it then loads again",
                 "[inputs][packagings]") {
    write("app.war", zip({{"WEB-INF/lib/m.jar", jar_of("war")}, class_entry("App", "", "WEB-INF/classes/")}));
    write("server/m.jar", jar_of("server"));
    write_folder("classes", {class_entry("App")});
    CHECK(open({"app.war"}, {"server/m.jar"}).containers().front().in_web_application);
    CHECK(loaded("M") == "war");
    CHECK(duplicates() == Lines{"m.jar and app.war!/WEB-INF/lib/m.jar"});

    open({"app.war"}, {"classes", "server/m.jar"});
    CHECK(duplicates().empty());
    CHECK_FALSE(is_whole(open({"app.war", "server/m.jar"})));
    CHECK(duplicates().empty());
}

TEST_CASE_METHOD(InputsFixture, "An ear's wars see its libraries and modules, but not each other",
                 "[inputs][packagings]") {
    const ZipEntries shop = {class_entry("Shop", "shop", "WEB-INF/classes/"), {"WEB-INF/lib/m.jar", jar_of("shop")}};
    ZipEntries entries = {{"META-INF/application.xml",
                           "<application><!-- <library-directory>x</library-directory> --><module><ejb id='a'> "
                           "beans.jar </ejb></module><library-directory>/shared/</library-directory></application>"},
                          {"admin.war", zip({class_entry("Admin", "", "WEB-INF/classes/")})},
                          {"beans.jar", zip({class_entry("Bean", "bean")})},
                          {"util.jar", zip({class_entry("Util")})},
                          {"shared/m.jar", jar_of("ear")}};
    write_folder("exploded", entries);
    write_folder("exploded/shop.war", shop);
    entries.push_back({"shop.war", zip(shop)});
    write("app.ear", zip(entries));

    CHECK(is_whole(open({"app.ear"})));
    CHECK(containers() == Lines{"library app.ear!/shared/m.jar", "input app.ear!/admin.war!/WEB-INF/classes",
                                "input app.ear!/beans.jar", "input app.ear!/shop.war!/WEB-INF/classes",
                                "library app.ear!/shop.war!/WEB-INF/lib/m.jar", "library app.ear!/util.jar"});
    CHECK(loaded("M", "app.ear!/shop.war") == "shop");
    CHECK(loaded("M", "app.ear!/admin.war") == "ear");
    CHECK(loaded("Bean", "app.ear!/admin.war") == "bean");
    CHECK(loaded("Shop", "app.ear!/admin.war") == "absent");
    CHECK(loaded("Shop", "app.ear!/beans.jar") == "absent");
    CHECK(duplicates() == Lines{"app.ear!/shared/m.jar and app.ear!/shop.war!/WEB-INF/lib/m.jar"});
    open({"exploded/"});
    CHECK(duplicates() == Lines{"exploded/shared/m.jar and exploded/shop.war/WEB-INF/lib/m.jar"});
}

TEST_CASE_METHOD(InputsFixture, "Quarkus's transformed classes replace the originals", "[inputs][packagings]") {
    write_folder("q",
                 {{"quarkus/quarkus-application.dat", ""},
                  {"quarkus/transformed-bytecode.jar", jar_of("transformed")},
                  {"app/app.jar", jar_of("original")},
                  {"quarkus-run.jar", zip({manifest("Main-Class: io.quarkus.bootstrap.runner.QuarkusEntryPoint")})}});
    CHECK(is_whole(open({GENERATE("q", "q/quarkus-run.jar")})));
    CHECK(loaded("M") == "transformed");
    CHECK(duplicates().empty());
}

TEST_CASE_METHOD(InputsFixture, "A bundle follows its own class path, and other jars see its classes",
                 "[inputs][packagings]") {
    write("bundle.jar", zip({manifest("Bundle-ClassPath: lib/b.jar,.,lib/a.jar,absent.jar"),
                             {"lib/a.jar", jar_of("a")},
                             {"lib/b.jar", jar_of("b")},
                             class_entry("Api", "api")}));
    write("other.jar", jar_of("other"));
    open({"other.jar", "bundle.jar"});
    CHECK(containers() == Lines{"input other.jar", "library bundle.jar!/lib/b.jar", "input bundle.jar",
                                "library bundle.jar!/lib/a.jar"});
    CHECK(loaded("M", "bundle.jar") == "b");
    CHECK(loaded("M", "other.jar") == "other");
    CHECK(loaded("Api", "other.jar") == "api");
}

TEST_CASE_METHOD(InputsFixture, "One hazard gives the same finding in every packaging", "[inputs][packagings]") {
    const Files classes = read_folder(compile_java(*this, "classes", hazard_sources()));
    const auto at = [&](const std::string& folder, const std::string& file) {
        return ZipEntry{folder + file, classes.at(file)};
    };
    const auto app = [&](const std::string& folder = "") { return at(folder, "app/Csv.class"); };
    const ZipEntry library = at("", "lib/Format.class");
    const auto app_jar = [&](const std::string& file) { return ZipEntry{file, zip({app()})}; };
    const auto library_jar = [&](const std::string& file) { return ZipEntry{file, zip({library})}; };
    const std::map<std::string, ZipEntries> packagings = {
        {"shaded.jar", {app(), library}},
        {"multi-release.jar", {manifest("Multi-Release: true"), app("META-INF/versions/9/"), library}},
        {"linked.jar", {manifest("Class-Path: library.jar"), app()}},
        {"boot.jar", {app("BOOT-INF/classes/"), library_jar("BOOT-INF/lib/l.jar")}},
        {"boot.war",
         {manifest("Start-Class: app.Csv"), app("WEB-INF/classes/"), library_jar("WEB-INF/lib-provided/l.jar")}},
        {"web.war", {app("WEB-INF/classes/"), library_jar("WEB-INF/lib/l.jar")}},
        {"beans.ear", {app_jar("beans.jar"), library_jar("lib/l.jar")}},
        {"web.ear", {{"web.war", zip({app("WEB-INF/classes/"), library_jar("WEB-INF/lib/l.jar")})}}},
        {"quarkus.zip", {{"quarkus/quarkus-application.dat", ""}, app_jar("app/a.jar"), library_jar("lib/main/l.jar")}},
        {"one.jar", {manifest("One-Jar-Main-Class: app.Csv"), app_jar("main/a.jar"), library_jar("lib/l.jar")}},
        {"bundle.jar", {manifest("Bundle-ClassPath: bin/,l.jar"), app("bin/"), library_jar("l.jar")}},
        {"plugin.hpi", {manifest("Short-Name: a"), app_jar("WEB-INF/lib/a.jar"), library_jar("WEB-INF/lib/l.jar")}},
        {"android.aar", {{"AndroidManifest.xml", ""}, app_jar("classes.jar"), library_jar("libs/l.jar")}},
        {"module.jmod", {app("classes/"), at("classes/", "lib/Format.class")}},
        {"distribution.zip", {app_jar("d/lib/a.jar"), library_jar("d/lib/l.jar")}},
    };
    write("library.jar", zip({library}));
    const Lines expected = gating(check_input(path() / "classes"));
    REQUIRE(expected.size() == 1);
    REQUIRE(is_the_hazard(expected[0]));
    for (const auto& [name, entries] : packagings) {
        Lines inputs = {name, "script-" + name};
        write(inputs[0], zip(entries));
        write(inputs[1], "#!/bin/sh\n" + zip(entries));
        // A folder has neither versions nor a Class-Path.
        if (name != "multi-release.jar" && name != "linked.jar")
            write_folder(inputs.emplace_back("exploded-" + name), entries);
        for (const std::string& input : inputs) {
            CAPTURE(input);
            const classfile::ClassPath& class_path = open({input});
            CHECK(std::ranges::count_if(containers(),
                                        [](const std::string& line) { return line.starts_with("input"); }) > 0);
            CHECK(class_path.class_count() == 2);
            CHECK(gating(check_input(path() / input)) == expected);
        }
    }
}

}  // namespace clinit::tests
