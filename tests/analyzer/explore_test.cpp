#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"

namespace clinit::tests {
namespace {

using Words = std::vector<std::string>;

/// Compiled once, and copied into each test's workspace.
void write_shop(const Workspace& workspace) {
    static const Files classes = [] {
        const Workspace scratch;
        return read_folder(compile_java(scratch, "classes", read_folder(source_dir() / "testdata/explore")));
    }();
    write_jar(workspace.path() / "shop.jar", classes);
}

/// "FROM>TO" for each edge, without packages.
Words edges(const Workspace& workspace, Words arguments) {
    arguments.insert(arguments.begin(), {"graph", "--format", "json", "shop.jar"});
    const nlohmann::json graph = nlohmann::json::parse(workspace.clinit(arguments).out);
    const auto simple = [](const std::string& name) { return name.substr(name.rfind('.') + 1); };
    Words found;
    for (const nlohmann::json& edge : graph["edges"]) found.push_back(simple(edge["from"]) + '>' + simple(edge["to"]));
    std::ranges::sort(found);
    return found;
}

}  // namespace

TEST_CASE("explain shows a class's initialization in the JVM's order", "[explain]") {
    const Workspace workspace;
    write_shop(workspace);
    const CommandResult result = workspace.clinit({"explain", "Circle", "shop.jar"});
    CHECK(result.status == 0);
    // The page's example is this output, so that neither can change alone.
    CHECK(contains(read_file(source_dir() / "docs/explain.md"),
                   "$ clinit explain Circle shop.jar\n" + result.out + "```"));
    CHECK(contains(workspace.clinit({"explain", "shop/Circle.class", "--depth", "1", "shop.jar"}).out,
                   "[1 more class and 1 hazard below]"));
}

TEST_CASE("explain says what is wrong with a name", "[explain]") {
    const Workspace workspace;
    write_shop(workspace);
    compile_java(workspace, "other.jar", {{"other/Circle.java", "package other; class Circle {}"}});
    const CommandResult ambiguous = workspace.clinit({"explain", "Circle", "shop.jar", "other.jar"});
    CHECK(ambiguous.status == 2);
    CHECK(contains(ambiguous.err, "Circle could be other.Circle, shop.Circle"));
    CHECK(contains(workspace.clinit({"explain", "ircle", "shop.jar"}).err, "there is no class ircle"));
    CHECK(contains(workspace.clinit({"explain", "other.Circle", "other.jar"}).out, "runs no initializer"));

    workspace.write("broken/Bad.class", "\xca\xfe\xba\xbe");
    CHECK(workspace.clinit({"explain", "Bad", "broken"}).status == 2);
    CHECK(workspace.clinit({"graph", "broken"}).status == 2);
}

TEST_CASE("graph shows the whole, the cycles, or the neighbours of a class", "[graph-command]") {
    const Workspace workspace;
    write_shop(workspace);
    CHECK(edges(workspace, {}) ==
          Words{"Canvas>Circle", "Circle>Palette", "Circle>Shape", "Shape>Circle", "Shape>Settings"});
    CHECK(edges(workspace, {"--cycles"}) == Words{"Circle>Shape", "Shape>Circle"});
    CHECK(edges(workspace, {"--around", "Canvas"}) == Words{"Canvas>Circle"});
    CHECK(edges(workspace, {"--around", "Palette", "--depth", "2"}) ==
          Words{"Canvas>Circle", "Circle>Palette", "Circle>Shape", "Shape>Circle"});
    CHECK(edges(workspace, {"--include", "shop.Canvas"}) == Words{"Canvas>Circle"});

    const std::string page = read_file(source_dir() / "docs/graph.md");
    CHECK(contains(page, "shop.jar\n" + workspace.clinit({"graph", "--cycles", "shop.jar"}).out + "```"));
    CHECK(contains(page, "```mermaid\n" + workspace.clinit({"graph", "--format", "mermaid", "shop.jar"}).out + "```"));
}

TEST_CASE("names stay text in graphs and explanations", "[graph-command][explain]") {
    const Workspace workspace;
    const std::string name = "\"<b>&lt\\N\n\x1b`$$";
    const std::string placeholder(name.size(), 'Q');
    const auto classes = compile_java(workspace, "classes",
                                      {{"A.java", "class " + placeholder + " { static Object o = new Object(); }"}});
    std::string bytes = read_file(classes / (placeholder + ".class"));
    bytes.replace(bytes.find(placeholder), name.size(), name);
    workspace.write("odd/" + name + ".class", bytes);

    CHECK(contains(workspace.clinit({"graph", "odd"}).out, R"([label="\"<b>&amp;lt\\N\\u000)"));
    CHECK(contains(workspace.clinit({"graph", "--format", "mermaid", "odd"}).out,
                   R"(n0["#34;#60;b#62;#38;lt#92;N#92;u000)"));
    CHECK(nlohmann::json::parse(workspace.clinit({"graph", "--format", "json", "odd"}).out)["nodes"].at(0)["class"] ==
          name);
    const CommandResult explained = workspace.clinit({"explain", name, "odd"});
    CHECK(explained.status == 0);
    CHECK(!contains(explained.out, "\x1b"));
}

}  // namespace clinit::tests
