#include "analyzer/triage/trace_reader.hpp"

#include "analyzer/triage/limits.hpp"
#include "analyzer/triage/scan.hpp"
#include "classfile/names.hpp"

namespace clinit::analyzer::triage {
namespace {

using Relation = ExceptionLine::Relation;

/// Dalvik's notice: "Exception Ljava/lang/Error; thrown while initializing La/b/C;". Empty for any other line.
Trace android_notice(std::string_view line, std::uint64_t number) {
    const std::string_view rest = after(line, "; thrown ");
    const std::string_view owner = leading_name(after(rest, " L"));
    if (owner.empty() || !(rest.starts_with("while initializing") || rest.starts_with("during"))) return {};
    LoggedException thrown{classfile::binary_name(bounded(leading_name(after(line, "Exception L")))), {}, number};
    thrown.stack.add({owner, "<clinit>"});
    return {{{"java.lang.ExceptionInInitializerError", {}, number}, std::move(thrown)}};
}

}  // namespace

void TraceReader::exception(const ExceptionLine& line, std::uint64_t number) {
    expire(number);
    Relation relation = cause_announced_ && line.relation == Relation::None ? Relation::CausedBy : line.relation;
    cause_announced_ = false;
    if (open_.empty()) relation = Relation::None;

    if (relation == Relation::None && !open_.empty()) {
        // A cause's message may go on for several lines, and quote other exceptions.
        const std::vector<LoggedException>& chain = open_.back().trace.chain;
        const bool in_message = chain.size() > 1 && chain.back().stack.empty() && takes_frames_;
        if (in_message && !line.type.starts_with("java.lang.ExceptionInInit") &&
            !line.type.ends_with("DefFoundError")) {
            return;
        }
        flush();
    }
    if (relation == Relation::None || relation == Relation::Suppressed) {
        while (open_.size() > 1 && (line.column <= open_.back().column || open_.size() > kMaxChain)) close_innermost();
        open_.push_back({{.thread = std::string(bounded(line.thread))}, line.column});
    }
    while (open_.size() > 1 && line.column < open_.back().column) close_innermost();

    OpenTrace& open = open_.back();
    std::vector<LoggedException>& chain = open.trace.chain;
    if (chain.size() == kMaxChain) chain.erase(chain.begin() + kMaxChain / 2);
    open.current = relation == Relation::WrappedBy ? 0 : chain.size();
    chain.insert(chain.begin() + static_cast<std::ptrdiff_t>(open.current),
                 {std::string(bounded(line.type)), std::string(bounded(line.message)), number});
    last_line_ = number;
    takes_frames_ = true;
}

void TraceReader::frame(const FrameText& frame, std::uint64_t number) {
    expire(number);
    if (open_.empty() || !takes_frames_) return;
    open_.back().trace.chain[open_.back().current].stack.add(frame);
    last_line_ = number;
}

void TraceReader::text(std::string_view line, std::uint64_t number) {
    if (!open_.empty()) {
        const std::string_view content = trimmed(line);
        if (has(content, "... ") && (content.ends_with(" more") || content.ends_with(" common frames omitted"))) {
            takes_frames_ = false;
            last_line_ = number;
        }
        // Servlet containers give each cause a heading.
        if (content == "Root Cause" || content == "root cause") cause_announced_ = true;
    }
    // Summaries keep the message and drop the type.
    if (const std::size_t at = line.find(kNotInitialized); at != std::string_view::npos) {
        exception({.type = "java.lang.NoClassDefFoundError", .message = line.substr(at)}, number);
    } else if (Trace notice = android_notice(line, number); !notice.chain.empty()) {
        sink_(notice);
    }
}

void TraceReader::flush() {
    while (!open_.empty()) close_innermost();
}

void TraceReader::expire(std::uint64_t number) {
    if (open_.empty()) return;
    const bool in_message = open_.back().trace.chain[open_.back().current].stack.empty();
    if (number > last_line_ + (in_message ? kMaxMessageLines : kMaxGapInStack)) flush();
}

void TraceReader::close_innermost() {
    sink_(open_.back().trace);
    open_.pop_back();
}

}  // namespace clinit::analyzer::triage
