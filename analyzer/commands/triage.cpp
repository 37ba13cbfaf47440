#include "analyzer/commands/triage.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>

#include "analyzer/commands/analyzed_inputs.hpp"
#include "analyzer/commands/output.hpp"
#include "analyzer/triage/links.hpp"
#include "analyzer/triage/log_reader.hpp"
#include "analyzer/triage/output.hpp"

namespace clinit::analyzer {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{256} << 10;

/// Binary files would read as logs in which nothing went wrong.
void refuse_binary(std::string_view start, const std::string& name) {
    for (const std::string_view magic : {"\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd\x37zXZ", "BZh9"}) {
        if (start.starts_with(magic))
            throw std::runtime_error(name + ": it is compressed; unpack it into 'clinit triage -'");
    }
    if (start.starts_with("PK\x03\x04") || start.starts_with("\xca\xfe\xba\xbe")) {
        throw std::runtime_error(name + ": it is an archive or a class, not a log; the log comes first");
    }
}

triage::Diagnosis read_log(std::FILE* file, const std::string& name, const triage::Ancestors& ancestors) {
    triage::LogReader reader(ancestors);
    std::string buffer(kChunkBytes, '\0');
    for (bool first = true; std::feof(file) == 0; first = false) {
        const std::string_view chunk(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
        if (std::ferror(file) != 0) throw std::system_error(errno, std::generic_category(), name);
        if (first) refuse_binary(chunk, name);
        reader.feed(chunk);
    }
    return reader.finish();
}

class TriageCommand : public Command {
public:
    std::string_view name() const override { return "triage"; }
    std::string_view summary() const override {
        return "Find the cause of a failed class or a hang in a log or a thread dump";
    }

    std::vector<Option> options() override {
        std::vector<Option> options = {
            {"LOG", &log_, "", "An application log or a thread dump; - for standard input", {}, true},
            {"--format", &format_, "FORMAT", "text (default), json", {"text", "json"}},
            output_option(output_),
        };
        add_input_options(options, input_, false);
        return options;
    }

    ExitStatus run() override {
        refuse_to_overwrite_inputs(output_, input_);
        std::error_code ignored;
        if (std::filesystem::equivalent(output_, log_, ignored))
            throw std::runtime_error("will not overwrite the log " + log_);
        const bool piped = log_ == "-";
        const std::string name = piped ? "<stdin>" : log_;
        const auto close = [](std::FILE* opened) { static_cast<void>(std::fclose(opened)); };
        const std::unique_ptr<std::FILE, decltype(close)> file(piped ? nullptr : std::fopen(log_.c_str(), "rb"));
        if (!piped && !file) throw std::system_error(errno, std::generic_category(), log_);

        triage::Ancestors ancestors;
        if (!input_.inputs.empty()) ancestors = triage::ancestors_in(inputs_.emplace(input_).class_path());
        triage::Diagnosis diagnosis = read_log(piped ? stdin : file.get(), name, ancestors);
        if (inputs_) {
            report_ = inputs_->check();
            triage::link_findings(diagnosis, report_.findings, ancestors);
        }

        const Report* report = inputs_ ? &report_ : nullptr;
        const bool colour = is_standard_output(output_) && use_colour();
        write_output(output_, format_ == "json" ? triage::diagnosis_json(diagnosis, report)
                                                : triage::diagnosis_text(diagnosis, name, report, colour));
        print_problems(report_.errors);
        if (!report_.is_complete()) return ExitStatus::Incomplete;
        return diagnosis.causes.empty() ? ExitStatus::Clean : ExitStatus::Findings;
    }

private:
    InputOptions input_;
    std::string log_;
    std::string format_ = "text";
    std::string output_;

    std::optional<AnalyzedInputs> inputs_;
    Report report_;
};

}  // namespace

std::unique_ptr<Command> triage_command() { return std::make_unique<TriageCommand>(); }

}  // namespace clinit::analyzer
