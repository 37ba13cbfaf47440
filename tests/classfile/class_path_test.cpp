#include "tests/classfile/fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"

namespace clinit::tests {

using classfile::ClassPath;

TEST_CASE_METHOD(InputsFixture, "The first definition on the class path shadows the others", "[inputs][class-path]") {
    write("a.jar", zip({class_entry("p/M", "a"), class_entry("p/Same"), {"module-info.class", "a"}}));
    write("b.jar", zip({class_entry("p/M", "b"), class_entry("p/Same"), {"module-info.class", "b"}}));
    write_folder("c", {class_entry("q/N", "c")});
    write("d.jar", zip({class_entry("q/N", "d")}));
    const ClassPath& class_path = open({"a.jar", "b.jar"}, {"c", "d.jar"});
    CHECK(containers() == Lines{"input a.jar", "input b.jar", "context c", "context d.jar"});
    CHECK(loaded("p/M") == "a");
    CHECK(loaded("q/N") == "c");
    CHECK(loaded("module-info") == "absent");
    CHECK(class_path.is_visible(0));
    CHECK_FALSE(class_path.is_visible(2));
    CHECK(class_path.path_of(2) == (path() / "b.jar!/p/M.class").string());
    CHECK(duplicates() == Lines{"a.jar shadows b.jar", "a.jar shadows b.jar alike"});
    CHECK(notices().starts_with("b.jar: most of its classes are not analysed, because a.jar defines them first"));
    CHECK(class_path.classes_in_package("p") == std::vector<classfile::ClassId>{0, 1});
    CHECK(class_path.input_has_package("p"));
    CHECK_FALSE(class_path.input_has_package("q"));
    CHECK(is_whole(class_path));
    CHECK_FALSE(is_whole(open({"a.jar"})));
}

TEST_CASE_METHOD(InputsFixture, "A file is read once, however often and by whatever path it is named",
                 "[inputs][class-path]") {
    write("lib/a.jar", zip({class_entry("A")}));
    write("lib/b.jar", zip({class_entry("B")}));
    write_folder("classes", {class_entry("C")});
    run("ln -s lib/b.jar alias.jar");
    open({"classes", "lib/b.jar", "lib/b.jar"}, {"lib/*", "alias.jar", "lib/../classes/", "lib/a.jar"});
    CHECK(containers() == Lines{"input classes", "input b.jar", "context a.jar"});
    CHECK(duplicates().empty());
}

TEST_CASE_METHOD(InputsFixture, "Jars of one file name go by their paths", "[inputs][class-path]") {
    for (const char* jar : {"x/a.jar", "y/a.jar", "y/b.jar"}) write(jar, zip({class_entry("A")}));
    open({"x", "y"});
    CHECK(containers() == Lines{"input x/a.jar", "input y/a.jar", "input b.jar"});
}

TEST_CASE_METHOD(InputsFixture, "A wildcard is the jars directly in a folder", "[inputs][class-path]") {
    for (const char* jar : {"app.jar", "lib/b.JAR", "lib/.a.jar", "lib/c.zip", "lib/deeper/d.jar"})
        write(jar, zip({class_entry("A")}));
    open({"app.jar"}, {"lib/*"});
    CHECK(containers() == Lines{"input app.jar", "context .a.jar", "context b.JAR"});
    open({"app.jar"}, {"lib"});
    CHECK(notices() == "lib: the jars in this folder are not on the class path; add /* to its name");
}

TEST_CASE_METHOD(InputsFixture, "A class path entry may be absent or no archive, but not a broken one",
                 "[inputs][class-path]") {
    write("app.jar", zip({class_entry("A")}));
    write("parent.pom", "<project/>");
    write("broken.jar", "<html/>");
    open({"app.jar"}, {"absent.jar", "gone/*", "parent.pom", "broken.jar"});
    CHECK(errors() == "broken.jar: not a zip archive");
    CHECK(notices() ==
          "absent.jar: this class path entry does not exist; it is skipped, as in the JVM\n"
          "gone: this class path entry does not exist; it is skipped, as in the JVM\n"
          "parent.pom: this class path entry is not an archive; it is skipped, as in the JVM");
}

TEST_CASE_METHOD(InputsFixture, "Inputs without classes say so", "[inputs][class-path]") {
    write("classes/application.properties", "a=b");
    write("empty.jar", zip({}));
    open({"classes", "empty.jar"});
    CHECK(errors().empty());
    CHECK(notices() == "classes: it holds no classes\nempty.jar: it holds no classes");
}

TEST_CASE_METHOD(InputsFixture, "A manifest's Class-Path is searched as the JVM searches it", "[inputs][class-path]") {
    write("app/app.jar",
          zip({manifest("Class-Path: absent.jar my%20lib/a.j\n ar plain ../classes/ jrt:/b.jar"), class_entry("App")}));
    write("app/my lib/a.jar", zip({manifest("Class-Path: ../app.jar deep.jar"), class_entry("A", "a")}));
    write("app/my lib/deep.jar", zip({class_entry("A", "deep"), class_entry("B", "deep")}));
    write_folder("app/plain", {class_entry("C", "a folder without its slash")});
    write_folder("classes", {class_entry("B", "classes"), class_entry("C", "classes")});
    write("last.jar", zip({class_entry("C", "last"), class_entry("D", "last")}));
    run("ln -s app/app.jar link.jar");
    const std::string input = GENERATE("app/app.jar", "link.jar");
    open({input}, {"last.jar"});
    for (const auto& [name, mark] : Files{{"A", "a"}, {"B", "deep"}, {"C", "classes"}, {"D", "last"}}) {
        CHECK(loaded(name) == mark);
        CHECK(on_jvm(input + ":last.jar", name) == mark);
    }
    CHECK(errors().empty());
    CHECK(notices() == input + ": its manifest's Class-Path names what does not exist: app/absent.jar and 1 more");
}

TEST_CASE_METHOD(InputsFixture, "A multi-release jar gives the newest version that the release allows",
                 "[inputs][class-path]") {
    ZipEntries entries = {class_entry("M", "base"), {"a.txt", "base"}, {"META-INF/versions/11/a.txt", "11"}};
    for (const std::string release : {"21", "11", "9"})
        entries.push_back(class_entry("M", release, "META-INF/versions/" + release + "/"));
    entries.push_back(class_entry("Late", "21", "META-INF/versions/21/"));
    write("plain.jar", zip(entries));
    entries.push_back(manifest("multi-release: TRUE"));
    write("multi.jar", zip(entries));

    for (const auto& [release, mark] : std::map<int, std::string>{{8, "base"}, {10, "9"}, {17, "11"}, {25, "21"}}) {
        CHECK(open({"multi.jar"}, {}, release).class_count() == (release == 25 ? 2U : 1U));
        CHECK(loaded("M") == mark);
    }
    CHECK(on_jvm("multi.jar", "-Djdk.util.jar.version=10 M") == "9");
    const ClassPath& class_path = open({"multi.jar"});
    CHECK(class_path.read_resource(class_path.find_resources(0, "a.txt").at(0)).text() == "11");

    CHECK(open({"plain.jar"}).class_count() == 1);
    CHECK(loaded("M") == on_jvm("plain.jar", "M"));
    CHECK(contains(notices(), "META-INF/versions are ignored"));
}

TEST_CASE_METHOD(InputsFixture, "A class that is not where its name says is still read, under its own name",
                 "[inputs][class-path]") {
    const ZipEntries project = {class_entry("a/b/M", "main", "target/classes/"),
                                {"target/classes/a.txt", "text"},
                                class_entry("a/b/T", "test", "target/test-classes/")};
    write_folder("project", project);
    write("project.zip", zip(project));
    write("Renamed.class", marked_class("a/b/M", "main"));
    for (const char* input : {"project", "project.zip", "project/target/classes/a",
                              "project/target/classes/a/b/M.class", "Renamed.class"}) {
        CAPTURE(input);
        const ClassPath& class_path = open({input});
        CHECK(loaded("a/b/M") == "main");
        CHECK(class_path.container_of(0).role == classfile::Role::Input);
        CHECK(errors() + notices() == "");
    }
    CHECK(open({"project"}).find_resources(0, "a.txt").size() == 1);
    CHECK(containers() == Lines{"input project/target/classes", "input project/target/test-classes"});
}

TEST_CASE_METHOD(InputsFixture, "A single class has its class folder as context", "[inputs][class-path]") {
    write_folder("classes", {class_entry("a/M"), class_entry("b/N", "neighbour")});
    open({"classes/a/M.class"});
    CHECK(containers() == Lines{"input classes/a/M.class", "context classes/"});
    CHECK(loaded("b/N") == "neighbour");
}

TEST_CASE_METHOD(InputsFixture, "Code among the resources is read, but shadows nothing", "[inputs][class-path]") {
    write_folder("classes", {class_entry("a/M", "own"),
                             class_entry("a/M", "copy", "fixtures/"),
                             {"agent.jar", zip({class_entry("b/L", "agent"), class_entry("b/Agent", "agent")})},
                             {"placeholder.jar", ""}});
    write("lib.jar", zip({class_entry("b/L", "library")}));
    open({"classes"}, {"lib.jar"});
    CHECK(containers() ==
          Lines{"input classes", "library classes/fixtures", "library classes/agent.jar", "context lib.jar"});
    CHECK(loaded("a/M") == "own");
    CHECK(loaded("b/L") == "library");
    CHECK(loaded("b/Agent") == "agent");
    CHECK(duplicates().empty());
    CHECK(errors().empty());
    CHECK(contains(notices(), "classes/placeholder.jar: it is not an archive"));
}

TEST_CASE_METHOD(InputsFixture, "Links in a folder are followed, and loops end", "[inputs][class-path]") {
    write_folder("classes", {class_entry("z/M", "real")});
    write_folder("elsewhere", {class_entry("e/N", "linked")});
    run("ln -s z classes/a && ln -s .. classes/z/up && ln -s self classes/self && ln -s ../elsewhere/e classes/e");
    CHECK(open({"classes"}).class_count() == 2);
    CHECK(containers() == Lines{"input classes"});
    CHECK(loaded("z/M") == "real");
    CHECK(loaded("e/N") == "linked");
}

TEST_CASE_METHOD(InputsFixture, "A class is found by the name that class files spell", "[inputs][class-path]") {
    const std::string name = "caf\xC3\xA9/\xED\xA0\x81\xED\xB0\x80";
    write("a.jar", zip({{"caf\xC3\xA9/\xF0\x90\x90\x80.class", marked_class(name, "found")}}));
    open({}, {"a.jar"});
    CHECK(loaded(name) == "found");
}

TEST_CASE_METHOD(InputsFixture, "Resources and services are listed in search order", "[inputs][class-path]") {
    write("a.jar", zip({{"conf/", ""},
                        {"conf/x", "a"},
                        {"META-INF/services/s.Api", "# first\r\na.One # why\r\n\r\n  a.Two$Inner"}}));
    write_folder("b", {{"conf/x", "b"}, {"META-INF/services/s.Api", "a.One\nb.Three\n"}});
    compile_java(*this, "m.jar",
                 {{"module-info.java",
                   "module m { requires java.sql; exports s to java.sql; opens s; uses s.Api; provides Runnable with "
                   "s.Api; provides s.Api with s.Api; }"},
                  {"s/Api.java", "package s; public class Api implements Runnable { public void run() {} }"}});
    const ClassPath& class_path = open({"a.jar"}, {"b", "m.jar"});
    Lines texts;
    for (const classfile::Resource& found : class_path.find_resources(0, "conf/x"))
        texts.emplace_back(class_path.read_resource(found).text());
    CHECK(texts == Lines{"a", "b"});
    CHECK(class_path.find_resources(0, "conf").size() == 2);
    CHECK(class_path.find_resources(0, "s/Api.class").size() == 1);
    CHECK(class_path.find_resources(0, "../a.jar").empty());
    CHECK(class_path.service_providers(0, "s/Api") == Lines{"a/One", "a/Two$Inner", "b/Three", "s/Api"});
    CHECK(class_path.service_providers(0, "s/Other").empty());
}

TEST_CASE_METHOD(InputsFixture, "Only the inputs' manifests open JDK packages", "[inputs][class-path]") {
    write("a.jar",
          zip({manifest("Add-Opens: java.base/java.lang  java.base/java.nio\nAdd-Exports: java.base/sun.nio.ch")}));
    write("b.jar", zip({manifest("Add-Opens: java.base/java.util")}));
    const ClassPath& class_path = open({"a.jar"}, {"b.jar"});
    CHECK(Lines(class_path.opened_packages().begin(), class_path.opened_packages().end()) ==
          Lines{"java.base/java.lang", "java.base/java.nio"});
    CHECK(class_path.exported_packages().size() == 1);
}

}  // namespace clinit::tests
