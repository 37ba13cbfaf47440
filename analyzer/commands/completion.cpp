#include "analyzer/commands/completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analyzer/commands/output.hpp"
#include "analyzer/commands/registry.hpp"

namespace clinit::analyzer {
namespace {

bool is_flag(const Option& option) { return std::holds_alternative<bool*>(option.target); }

bool takes_file(const Option& option) {
    if (option.is_positional()) return option.choices.empty();
    return option.value_name == "FILE" || option.value_name == "PATHS";
}

bool takes_folder(const Option& option) { return option.value_name == "DIR"; }

/// Help text without the characters that mean something to a shell's completion syntax.
std::string description(std::string_view help) {
    std::string text(help);
    std::erase_if(text, [](char byte) { return std::string_view("'[]\\").find(byte) != std::string_view::npos; });
    return text;
}

std::string bash_reply(const Option& option) {
    if (!option.choices.empty()) return fmt::format("words='{}'", fmt::join(option.choices, " "));
    if (takes_folder(option)) return "compopt -o dirnames";
    return takes_file(option) ? "compopt -o default" : ":";
}

std::string bash_script(const Commands& commands) {
    std::string names;
    std::string values;
    std::string others;
    for (const auto& command : commands) {
        names += fmt::format("{} ", command->name());
        std::string flags = "--help";
        std::string positional = ":";
        for (const Option& option : command->options()) {
            if (option.is_positional()) {
                positional = bash_reply(option);
                continue;
            }
            flags += ' ' + option.spellings().back();
            if (is_flag(option)) continue;
            for (const std::string& name : option.spellings()) {
                values += fmt::format("    {},{},*) {} ;;\n", command->name(), name, bash_reply(option));
            }
        }
        others += fmt::format("    {0},*,-*) words='{1}' ;;\n    {0},*) {2} ;;\n", command->name(), flags, positional);
    }
    return fmt::format(R"sh(# shellcheck shell=bash
_clinit() {{
    local command=${{COMP_WORDS[1]}} current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    ((COMP_CWORD > 1)) || command=
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    [[ $current != = ]] || current=
    case $command,$previous,$current in
    ,*) words='{}--help --version' ;;
{}{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -F _clinit clinit
)sh",
                       names, values, others);
}

std::string zsh_action(const Option& option) {
    if (!option.choices.empty()) return fmt::format("({})", fmt::join(option.choices, " "));
    if (takes_folder(option)) return "_files -/";
    return takes_file(option) ? "_files" : " ";
}

std::string zsh_script(const Commands& commands) {
    std::string names;
    std::string cases;
    for (const auto& command : commands) {
        names += fmt::format("    '{}:{}'\n", command->name(), description(command->summary()));
        cases += fmt::format("{}) _arguments '--help[Show the options]'", command->name());
        for (const Option& option : command->options()) {
            const bool repeats = std::holds_alternative<std::vector<std::string>*>(option.target);
            for (const std::string& name : option.spellings()) {
                cases += repeats ? " \\\n    '*" : " \\\n    '";
                if (!option.is_positional()) cases += fmt::format("{}[{}]", name, description(option.help));
                if (!is_flag(option))
                    cases +=
                        fmt::format(":{}:{}", option.is_positional() ? name : option.value_name, zsh_action(option));
                cases += '\'';
            }
        }
        cases += " ;;\n";
    }
    return fmt::format(R"sh(#compdef clinit
local -a subcommands=(
{})
if ((CURRENT == 2)); then
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                       names, cases);
}

std::string fish_script(const Commands& commands) {
    std::string text;
    for (const auto& command : commands) {
        text += fmt::format("complete -c clinit -n __fish_use_subcommand -f -a {} -d '{}'\n", command->name(),
                            description(command->summary()));
        for (const Option& option : command->options()) {
            if (option.is_positional() && takes_file(option)) continue;
            text += fmt::format("complete -c clinit -n '__fish_seen_subcommand_from {}'", command->name());
            if (!option.is_positional()) {
                for (const std::string& name : option.spellings())
                    text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
                if (!is_flag(option)) text += " -r";
            }
            if (!is_flag(option) && !takes_file(option) && !takes_folder(option)) text += " -f";
            if (!option.choices.empty()) text += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
            text += fmt::format(" -d '{}'\n", description(option.help));
        }
    }
    return text;
}

class CompletionCommand : public Command {
public:
    std::string_view name() const override { return "completion"; }
    std::string_view summary() const override {
        return "Print the script that completes clinit's arguments in a shell";
    }

    std::vector<Option> options() override {
        return {{"SHELL", &shell_, "", "bash, zsh or fish", {"bash", "zsh", "fish"}, true}, output_option(output_)};
    }

    ExitStatus run() override {
        auto* const script = shell_ == "bash" ? bash_script : (shell_ == "zsh" ? zsh_script : fish_script);
        write_output(output_, script(all_commands()));
        return ExitStatus::Clean;
    }

private:
    std::string shell_;
    std::string output_;
};

}  // namespace

std::unique_ptr<Command> completion_command() { return std::make_unique<CompletionCommand>(); }

}  // namespace clinit::analyzer
