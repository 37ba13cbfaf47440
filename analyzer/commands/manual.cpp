#include "analyzer/commands/manual.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/commands/output.hpp"
#include "analyzer/commands/registry.hpp"
#include "analyzer/embedded.hpp"
#include "analyzer/rules/catalog.hpp"
#include "analyzer/version.hpp"

namespace clinit::analyzer {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char byte : text) {
        if (byte == '-' || byte == '\\') escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

std::string option_entry(const Option& option) {
    std::string names;
    for (const std::string& name : option.spellings()) {
        names +=
            fmt::format("{}\\f{}{}\\fR", names.empty() ? "" : ", ", option.is_positional() ? 'I' : 'B', roff(name));
    }
    if (!option.is_positional() && !option.value_name.empty()) names += " \\fI" + roff(option.value_name) + "\\fR";
    return fmt::format(".TP\n{}\n{}\n", names, roff(option.help));
}

/// The options that the first command has too are listed only there.
std::string command_sections() {
    std::string text;
    const Commands commands = all_commands();
    const std::vector<Option> first_options = commands.front()->options();
    for (const auto& command : commands) {
        text += fmt::format(".SS clinit {}\n{}.\n", command->name(), roff(command->summary()));
        std::string shared;
        for (const Option& option : command->options()) {
            const auto is_same = [&](const Option& other) {
                return other.names == option.names && other.help == option.help;
            };
            if (command == commands.front() || option.is_positional() || std::ranges::none_of(first_options, is_same)) {
                text += option_entry(option);
            } else {
                shared += fmt::format("{}\\fB\\%{}\\fR", shared.empty() ? "" : ",\n", roff(option.spellings().back()));
            }
        }
        if (!shared.empty()) text += fmt::format(".PP\nAs for {}:\n{}.\n", commands.front()->name(), shared);
    }
    return text;
}

std::string rule_entries() {
    std::string text;
    for (const RuleInfo& rule : rule_catalog())
        text += fmt::format(".TP\n.B {}\n{}.\n", roff(rule.name), roff(rule.summary));
    return text;
}

class ManualCommand : public Command {
public:
    std::string_view name() const override { return "manual"; }
    std::string_view summary() const override { return "Print the manual page, for man -l -"; }
    std::vector<Option> options() override { return {output_option(output_)}; }

    ExitStatus run() override {
        write_output(output_, fmt::format(fmt::runtime(embedded_file("analyzer/assets/clinit.1.in")),
                                          fmt::arg("version", version()), fmt::arg("commands", command_sections()),
                                          fmt::arg("rules", rule_entries())));
        return ExitStatus::Clean;
    }

private:
    std::string output_;
};

}  // namespace

std::unique_ptr<Command> manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace clinit::analyzer
