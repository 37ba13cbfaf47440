#include "analyzer/commands/analyzed_inputs.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>

#include <optional>

#include "analyzer/commands/rules.hpp"
#include "analyzer/policy/policy.hpp"
#include "config/text_file.hpp"

namespace clinit::analyzer {
namespace {

config::Settings settings_for(const InputOptions& options) {
    std::optional<std::filesystem::path> file;
    if (!options.config.empty()) {
        file = options.config;
    } else if (!options.no_config) {
        file = config::find_settings();
    }
    config::Settings settings = file ? config::read_settings(*file, rule_names()) : config::Settings();
    if (!options.include.empty()) settings.scope.include = config::to_patterns(options.include);
    if (!options.exclude.empty()) settings.scope.exclude = config::to_patterns(options.exclude);
    settings.add_opens.insert(settings.add_opens.end(), options.add_opens.begin(), options.add_opens.end());
    settings.add_exports.insert(settings.add_exports.end(), options.add_exports.begin(), options.add_exports.end());
    return settings;
}

graph::UserModel::Effect user_effect(config::MethodModel::Effect effect) {
    using From = config::MethodModel::Effect;
    using To = graph::UserModel::Effect;
    switch (effect) {
        case From::Blocks: return To::Blocks;
        case From::StartsThread: return To::StartsThread;
        case From::Throws: return To::Throws;
        case From::Safe: break;
    }
    return To::Safe;
}

AnalysisOptions analysis_options(const config::Settings& settings, const classfile::ClassPath& class_path) {
    AnalysisOptions options;
    options.with_parts = !settings.baseline.empty() || !settings.suppressions.empty() ||
                         !settings.scope.include.empty() || !settings.scope.exclude.empty();
    options.graph.add_opens = settings.add_opens;
    options.graph.add_exports = settings.add_exports;
    for (const config::MethodModel& model : settings.models) {
        options.graph.models.push_back({model.class_name, model.method, user_effect(model.effect)});
    }
    if (!settings.scope.include.empty()) options.is_own_class = own_class_test(settings.scope, run_classes(class_path));
    if (!settings.preinitialized.empty()) {
        options.is_preinitialized = [&patterns = settings.preinitialized](std::string_view name) {
            return config::any_matches(patterns, name, {});
        };
    }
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
    if (options_.jobs > 0 && options_.jobs < tbb::info::default_concurrency()) {
        thread_limits_->jobs.emplace(tbb::global_control::max_allowed_parallelism, options_.jobs);
    }
    for (const std::string& file : options_.class_path_files) {
        for (std::string& line : config::read_lines(file)) options_.class_path.push_back(std::move(line));
    }
}

AnalysisSetup::~AnalysisSetup() = default;

AnalyzedInputs::AnalyzedInputs(const InputOptions& options) : setup_(std::make_shared<AnalysisSetup>(options)) {
    times_.finish("settings and JDK");
    analyze(options.inputs, {});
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

    AnalysisOptions options = analysis_options(setup_->settings(), *class_path_);
    options.graph.progress = progress;
    options.with_parts |= setup_->options().for_baseline;
    analysis_ = std::make_unique<Analysis>(*class_path_, setup_->jdk(), std::move(options));
    times_.finish("interpret");
}

Report AnalyzedInputs::check() {
    AnalysisResult result = analysis_->check();
    times_.finish("rules");
    const config::Settings& settings = setup_->settings();
    const bool judges_classes = !settings.suppressions.empty() || !settings.scope.include.empty();
    Report report =
        apply_policy(std::move(result), settings, judges_classes ? run_classes(*class_path_) : std::vector<RunClass>());
    if (setup_->jdk() != nullptr) report.jdk_version = setup_->jdk()->version();
    times_.finish("policy");
    return report;
}

}  // namespace clinit::analyzer
