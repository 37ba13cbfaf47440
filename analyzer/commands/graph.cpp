#include "analyzer/commands/graph.hpp"

#include <optional>

#include "analyzer/commands/analyzed_inputs.hpp"
#include "analyzer/commands/output.hpp"
#include "analyzer/explore/class_lookup.hpp"
#include "analyzer/explore/graph_view.hpp"

namespace clinit::analyzer {
namespace {

class GraphCommand : public Command {
public:
    std::string_view name() const override { return "graph"; }
    std::string_view summary() const override { return "Draw which initializer needs which class"; }

    std::vector<Option> options() override {
        std::vector<Option> options = {
            {"--format", &format_, "FORMAT", "dot (default), mermaid, json", {"dot", "mermaid", "json"}},
            {"--cycles", &only_cycles_, "", "Only the cycles"},
            {"--around", &focus_, "CLASS", "Only this class, its cycle, what it needs and what needs it"},
            {"--depth", &distance_, "N", "How many edges --around goes each way (default: 1)"},
            output_option(output_),
        };
        add_input_options(options, input_);
        return options;
    }

    ExitStatus run() override {
        refuse_to_overwrite_inputs(output_, input_);
        const AnalyzedInputs& inputs = inputs_.emplace(input_);
        const graph::Program& program = inputs.analysis().program();
        const std::vector<classfile::Problem> errors = program.platform().loader.errors();
        print_problems(errors);

        const config::Scope& scope = inputs.setup().settings().scope;
        const GraphView view =
            view_graph(program, {only_cycles_, focus_.empty() ? nullptr : &look_up_class(program, focus_),
                                 static_cast<std::size_t>(distance_), [&](const graph::Class& cls) {
                                     return cls.in_input() && scope.contains(cls.binary_name(), cls.container->name);
                                 }});
        write_output(output_, (format_ == "json"      ? graph_as_json
                               : format_ == "mermaid" ? graph_as_mermaid
                                                      : graph_as_dot)(view));
        return errors.empty() ? ExitStatus::Clean : ExitStatus::Incomplete;
    }

private:
    InputOptions input_;
    std::string format_ = "dot";
    bool only_cycles_ = false;
    std::string focus_;
    int distance_ = 1;
    std::string output_;

    std::optional<AnalyzedInputs> inputs_;
};

}  // namespace

std::unique_ptr<Command> graph_command() { return std::make_unique<GraphCommand>(); }

}  // namespace clinit::analyzer
