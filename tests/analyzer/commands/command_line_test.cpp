#include "analyzer/commands/argfile.hpp"
#include "analyzer/commands/registry.hpp"
#include "analyzer/rules/catalog.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

using namespace clinit::analyzer;
using namespace clinit::tests;
using Arguments = std::vector<std::string>;

TEST_CASE("An argument file is split as java splits it", "[cli]") {
    CHECK(split_arguments("a  b\r\n# comment\r\n\t'c d' \"\" e\"f g\"h") == Arguments{"a", "b", "c d", "", "ef gh"});
    CHECK(split_arguments("C:\\lib\\new.jar \"C:\\\\my lib\"") == Arguments{"C:\\lib\\new.jar", "C:\\my lib"});
    CHECK(split_arguments("\"a.jar:\\\r\n    b.jar\" 'open\nnext") == Arguments{"a.jar:b.jar", "open", "next"});
    CHECK(expand_argfiles({"@@file", "@"}) == Arguments{"@file", "@"});
}

TEST_CASE("A mistake on the command line gives status 2 and says what is wrong", "[cli]") {
    const std::vector<std::pair<Arguments, std::string>> mistakes = {
        {{}, "Usage"},
        {{"chekc"}, "did you mean 'check'?"},
        {{"check"}, "INPUT is required"},
        {{"check", "--nonsense", "."}, "--nonsense"},
        {{"check", "--format", "sariff", "."}, "did you mean 'sarif'?"},
        {{"check", "--jobs", "0", "."}, "--jobs needs a positive number"},
        {{"check", "@absent.txt"}, "cannot read absent.txt: No such file"},
        {{"check", "--config", "absent.toml", "."}, "cannot read absent.toml"},
        {{"check", "--baseline", "absent.toml", "."}, "absent.toml does not exist"},
        {{"check", "--update-baseline", "."}, "needs --baseline"},
        {{"check", "--update-baseline=", "."}, "--update-baseline= has no value"},
        {{"check", "--source-root", "absent", "."}, "absent is not a folder"},
        {{"check", "--jdk", "absent", "."}, "absent"},
        {{"check", "absent.jar"}, "absent.jar"},
        {{"rules", "early-reed"}, "did you mean 'early-read'?"},
    };
    const Workspace workspace;
    for (const auto& [arguments, message] : mistakes) {
        const CommandResult result = workspace.clinit(arguments);
        INFO(result.err);
        CHECK(result.status == 2);
        CHECK(contains(result.err, message));
    }
}

TEST_CASE("The rules are listed and explained", "[cli]") {
    const Workspace workspace;
    const std::string list = workspace.clinit({"rules"}).out;
    for (const RuleInfo& rule : rule_catalog()) CHECK(contains(list, rule.summary));
    CHECK(workspace.clinit({"rules", "early-read"}).out == read_file(source_dir() / "docs/rules/early-read.md"));
    CHECK(workspace.clinit({"--version"}).out.starts_with("clinit "));
}

TEST_CASE("Each option is in the help and in the docs", "[cli]") {
    const Workspace workspace;
    std::string docs;
    for (const auto& page : std::filesystem::directory_iterator(source_dir() / "docs")) {
        if (page.path().extension() == ".md") docs += read_file(page);
    }
    for (const auto& command : all_commands()) {
        const std::string help = workspace.clinit({std::string(command->name()), "--help"}).out;
        for (const Option& option : command->options()) {
            INFO(command->name() << ' ' << option.names);
            CHECK(contains(help, option.names));
            CHECK(contains(docs, option.spellings().back()));
        }
    }
}

TEST_CASE("Bash completes commands, options and their values", "[cli]") {
    const Workspace workspace;
    workspace.write("script", workspace.clinit({"completion", "bash"}).out);
    const auto complete = [&](const std::string& words) {
        return workspace.run("bash -c '. ./script; COMP_WORDS=(clinit " + words +
                             "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _clinit; echo ${COMPREPLY[*]}'");
    };
    CHECK(complete("ch") == "check\n");
    CHECK(complete("check --fai") == "--fail-on\n");
    CHECK(complete("check --format gi") == "github gitlab\n");
    CHECK(complete("check --format = sa") == "sarif\n");
    CHECK(complete("rules early") == "early-read\n");
}
