#include "analyzer/commands/analyzed_inputs.hpp"

#include <oneapi/tbb/global_control.h>

#include <optional>

#include "analyzer/policy/policy.hpp"
#include "analyzer/rules/catalog.hpp"
#include "config/text_file.hpp"

namespace clinit::analyzer {
namespace {

std::vector<config::Pattern> patterns(const std::vector<std::string>& texts) {
    return std::vector<config::Pattern>(texts.begin(), texts.end());
}

config::Settings settings_for(const InputOptions& options) {
    config::Settings settings;
    if (!options.include.empty()) settings.scope.include = patterns(options.include);
    if (!options.exclude.empty()) settings.scope.exclude = patterns(options.exclude);
    return settings;
}

AnalysisOptions analysis_options(const AnalysisSetup& setup, const classfile::ClassPath& class_path) {
    const config::Settings& settings = setup.settings();
    AnalysisOptions options;
    options.graph.add_opens = setup.options().add_opens;
    options.graph.add_exports = setup.options().add_exports;
    options.is_own_class = own_class_test(settings.scope, class_path);
    return options;
}

}  // namespace

struct AnalysisSetup::ThreadLimits {
    tbb::global_control stack_size{tbb::global_control::thread_stack_size, kThreadStackBytes};
    std::optional<tbb::global_control> jobs;
};

AnalysisSetup::AnalysisSetup(InputOptions options)
    : options_(std::move(options)),
      thread_limits_(std::make_unique<ThreadLimits>()),
      settings_(settings_for(options_)),
      jdk_(classfile::Jdk::locate(options_.jdk.empty() ? std::nullopt : std::optional(options_.jdk))) {
    if (options_.jobs > 0) thread_limits_->jobs.emplace(tbb::global_control::max_allowed_parallelism, options_.jobs);
    for (const std::string& file : options_.class_path_files) {
        for (std::string& line : config::read_lines(file)) options_.class_path.push_back(std::move(line));
    }
}

AnalysisSetup::~AnalysisSetup() = default;

AnalyzedInputs::AnalyzedInputs(const InputOptions& options, const Progress& progress)
    : setup_(std::make_shared<AnalysisSetup>(options)) {
    times_.finish("settings and JDK");
    analyze(options.inputs, progress);
}

AnalyzedInputs::AnalyzedInputs(std::shared_ptr<const AnalysisSetup> setup, const std::vector<std::string>& inputs,
                               const Progress& progress)
    : setup_(std::move(setup)) {
    analyze(inputs, progress);
}

void AnalyzedInputs::analyze(const std::vector<std::string>& inputs, const Progress& progress) {
    classfile::ClassPathOptions paths{{inputs.begin(), inputs.end()}, setup_->options().class_path};
    if (setup_->jdk() != nullptr) paths.release = setup_->jdk()->release();
    if (setup_->options().release != 0) paths.release = setup_->options().release;
    class_path_ = std::make_unique<classfile::ClassPath>(paths);
    times_.finish("open archives");

    AnalysisOptions options = analysis_options(*setup_, *class_path_);
    options.graph.progress = progress;
    analysis_ = std::make_unique<Analysis>(*class_path_, setup_->jdk(), std::move(options));
    times_.finish("interpret");
}

Report AnalyzedInputs::check() {
    AnalysisResult result = analysis_->check();
    times_.finish("rules");
    Report report = apply_policy(std::move(result), setup_->settings(), *class_path_);
    if (setup_->jdk() != nullptr) report.jdk_version = setup_->jdk()->version();
    times_.finish("policy");
    return report;
}

}  // namespace clinit::analyzer
