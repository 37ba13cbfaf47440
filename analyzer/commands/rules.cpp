#include "analyzer/commands/rules.hpp"

#include <fmt/core.h>

#include "analyzer/commands/output.hpp"
#include "analyzer/rules/catalog.hpp"

namespace clinit::analyzer {
namespace {

class RulesCommand : public Command {
public:
    std::string_view name() const override { return "rules"; }
    std::string_view summary() const override { return "List the rules, or explain one"; }

    std::vector<Option> options() override { return {{"RULE", &rule_, "", "The rule to explain", rule_names()}}; }

    ExitStatus run() override {
        if (const RuleInfo* rule = find_rule(rule_)) {
            print(rule->page());
            return ExitStatus::Clean;
        }
        std::string table;
        for (const RuleInfo& rule : rule_catalog()) {
            table += fmt::format("{:<20}{:<9}{}\n", rule.name, config::level_name(rule.usual_level), rule.summary);
        }
        print(table +
              "\nThe level is the usual one; each finding gets its own. 'clinit rules RULE' explains a rule.\n");
        return ExitStatus::Clean;
    }

private:
    std::string rule_;
};

}  // namespace

std::vector<std::string> rule_names() {
    std::vector<std::string> names;
    for (const RuleInfo& rule : rule_catalog()) names.emplace_back(rule.name);
    return names;
}

std::unique_ptr<Command> rules_command() { return std::make_unique<RulesCommand>(); }

}  // namespace clinit::analyzer
