#include "analyzer/commands/check.hpp"

#include <optional>

#include "analyzer/commands/analyzed_inputs.hpp"
#include "analyzer/commands/output.hpp"
#include "analyzer/report/formats.hpp"
#include "analyzer/report/text.hpp"

namespace clinit::analyzer {
namespace {

class CheckCommand : public Command {
public:
    std::string_view name() const override { return "check"; }
    std::string_view summary() const override { return "Report the hazards in static initializers"; }

    std::vector<Option> options() override {
        std::vector<Option> options = {
            {"--format", &format_, "FORMAT", report_format_help(), report_format_names()},
            output_option(output_),
            {"--fail-on", &fail_on_, "LEVEL", "Exit with 1 from this level: error, warning (default), note or never",
             config::failing_level_names()},
            {"--notes", &show_notes_, "", "Show notes too"},
            {"--stats", &show_stats_, "", "Print the time of each phase, and how much was resolved"},
        };
        add_input_options(options, input_);
        return options;
    }

    ExitStatus run() override {
        refuse_to_overwrite_inputs(output_, input_);
        AnalyzedInputs& inputs = inputs_.emplace(input_);
        report_ = inputs.check();
        if (!fail_on_.empty()) report_.fail_on = config::parse_level(fail_on_);
        report_.show_notes = show_notes_ || report_.fail_on == Level::Note;
        write_report();
        inputs.times().finish("report");
        if (show_stats_) print_to_stderr(inputs.times().table(report_.statistics));
        if (!report_.is_complete()) return ExitStatus::Incomplete;
        return report_.failing_count() > 0 ? ExitStatus::Findings : ExitStatus::Clean;
    }

private:
    void write_report() const {
        const bool to_file = !is_standard_output(output_);
        if (to_file || format_ != "text") write_output(output_, format_report(format_, report_));
        if (to_file || format_ == "text") print(text_report(report_, use_colour()));
        for (const classfile::Problem& error : report_.errors) print_error(error.file + ": " + error.cause);
    }

    InputOptions input_;
    std::string format_ = "text";
    std::string output_;
    std::string fail_on_;
    bool show_notes_ = false;
    bool show_stats_ = false;

    std::optional<AnalyzedInputs> inputs_;
    Report report_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace clinit::analyzer
