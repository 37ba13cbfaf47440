#include "analyzer/commands/check.hpp"

#include <algorithm>
#include <optional>

#include "analyzer/commands/analyzed_inputs.hpp"
#include "analyzer/commands/each.hpp"
#include "analyzer/commands/output.hpp"
#include "analyzer/commands/progress.hpp"
#include "analyzer/policy/baseline.hpp"
#include "analyzer/report/formats.hpp"
#include "analyzer/report/source_files.hpp"
#include "analyzer/report/text.hpp"
#include "config/folders.hpp"

namespace clinit::analyzer {
namespace {

namespace fs = std::filesystem;

bool is_mostly_in_libraries(const Report& report) {
    const auto in_library = [&](const Finding& finding) {
        return report.shows(finding) && std::ranges::all_of(finding.classes, &FindingClass::in_nested_library);
    };
    const auto is_shown = [&](const Finding& finding) { return report.shows(finding); };
    return 2 * std::ranges::count_if(report.findings, in_library) > std::ranges::count_if(report.findings, is_shown);
}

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
            {"--each", &each_, "", "Check each input, and each archive below a folder, on its own"},
            {"--baseline", &baseline_, "FILE", "Report only findings that are not in this file"},
            {"--write-baseline", &baseline_to_write_, "FILE",
             "Accept the inputs' findings by writing them to this file"},
            {"--update-baseline", &update_baseline_, "", "The same, to the file that --baseline or clinit.toml names"},
            {"--source-root", &source_roots_, "DIR", "Where sources are, besides the usual Maven and Gradle folders"},
            {"--allow-missing-inputs", &allow_missing_inputs_, "",
             "Skip inputs that do not exist, as in a module without classes"},
            {"--stats", &show_stats_, "", "Print the time of each phase, and how much was resolved"},
        };
        add_input_options(options, input_);
        return options;
    }

    ExitStatus run() override {
        refuse_to_overwrite_inputs(output_, input_);
        input_.for_baseline = !baseline_.empty() || !baseline_to_write_.empty();
        PhaseTimes times;
        const auto setup = std::make_shared<const AnalysisSetup>(input_);
        const config::Settings& settings = setup->settings();
        choose_baseline(settings);
        set_up_sources(settings);
        times.finish("settings and JDK");

        if (each_) {
            report_ = check_each(setup, inputs_to_read());
            apply_options();
            times.finish("each input");
        } else {
            check_together(setup, times);
        }

        write_report();
        times.finish("report");
        if (show_stats_) print_to_stderr(times.table(report_.statistics));
        if (!report_.is_complete()) return ExitStatus::Incomplete;
        return report_.failing_count() > 0 ? ExitStatus::Findings : ExitStatus::Clean;
    }

private:
    void check_together(const std::shared_ptr<const AnalysisSetup>& setup, PhaseTimes& times) {
        const config::Settings& settings = setup->settings();
        ProgressLine progress;
        AnalyzedInputs& inputs = inputs_.emplace(setup, inputs_to_read(), [&](std::size_t done, std::size_t total) {
            progress.show(done, total, "initializers");
        });
        report_ = inputs.check();
        times.append(inputs.times());
        apply_options();
        if (!baseline_.empty()) use_baseline(settings, run_classes(inputs.class_path()));
        if (settings.scope.include.empty() && is_mostly_in_libraries(report_)) {
            report_.own_packages = own_packages(run_classes(inputs.class_path(), NestedLibraries::LeftOut));
        }
        times.finish("baseline");
    }

    std::vector<std::string> inputs_to_read() const {
        std::vector<std::string> inputs = input_.inputs;
        const auto is_missing = [](const fs::path& input) {
            return !fs::exists(input.filename() == "*" ? input.parent_path() / "." : input);
        };
        if (allow_missing_inputs_) std::erase_if(inputs, is_missing);
        return inputs;
    }

    void choose_baseline(const config::Settings& settings) {
        if (!baseline_to_write_.empty()) {
            baseline_ = baseline_to_write_;
            update_baseline_ = true;
        }
        if (each_ && (update_baseline_ || !baseline_.empty()))
            throw std::runtime_error("--each is for audits, and takes no baseline");
        if (baseline_.empty()) baseline_ = settings.baseline.string();
        if (baseline_.empty() && update_baseline_) {
            throw std::runtime_error("--update-baseline needs --baseline FILE, or baseline = \"FILE\" in clinit.toml");
        }
        if (!each_ && !baseline_.empty() && !update_baseline_ && !fs::exists(baseline_)) {
            throw std::runtime_error("the baseline " + baseline_ + " does not exist; --update-baseline creates it");
        }
        for (const fs::path& kept : {fs::path(baseline_), settings.file}) {
            if (kept.empty() || is_standard_output(output_) || config::real_path(kept) != config::real_path(output_))
                continue;
            throw std::runtime_error("will not overwrite " + output_ + " with a report");
        }
    }

    void set_up_sources(const config::Settings& settings) {
        for (const std::string& root : source_roots_) {
            if (!fs::is_directory(root)) throw std::runtime_error("the source root " + root + " is not a folder");
        }
        std::vector<fs::path> roots(source_roots_.begin(), source_roots_.end());
        roots.insert(roots.end(), settings.source_roots.begin(), settings.source_roots.end());
        sources_ = std::make_shared<SourceFiles>(std::move(roots), settings.file.parent_path());
    }

    void apply_options() {
        if (!fail_on_.empty()) report_.fail_on = config::parse_level(fail_on_);
        report_.show_notes = show_notes_ || report_.fail_on == Level::Note;
        report_.sources = sources_;
        report_.module = sources_->module_of(input_.inputs.front());
    }

    void use_baseline(const config::Settings& settings, const std::vector<RunClass>& classes) {
        const Baseline baseline(baseline_, settings, classes);
        if (update_baseline_ && !report_.is_complete()) {
            report_.notices.push_back({baseline_, "not written, because the run is incomplete"});
            return;
        }
        if (update_baseline_) {
            baseline.write(report_);
            report_.notices.push_back({baseline_, "written"});
        }
        baseline.apply(report_);
    }

    /// The file comes first, so that it is whole even if nobody reads standard output.
    void write_report() const {
        const bool to_file = !is_standard_output(output_);
        if (to_file || format_ != "text") write_output(output_, format_report(format_, report_));
        if (to_file || format_ == "text") print(text_report(report_, use_colour()));
        print_problems(report_.errors);
    }

    InputOptions input_;
    std::string format_ = "text";
    std::string output_;
    std::string fail_on_;
    std::string baseline_;
    std::string baseline_to_write_;
    std::vector<std::string> source_roots_;
    bool each_ = false;
    bool update_baseline_ = false;
    bool allow_missing_inputs_ = false;
    bool show_notes_ = false;
    bool show_stats_ = false;

    std::shared_ptr<SourceFiles> sources_;
    std::optional<AnalyzedInputs> inputs_;
    Report report_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace clinit::analyzer
