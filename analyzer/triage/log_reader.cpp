#include "analyzer/triage/log_reader.hpp"

#include <algorithm>
#include <utility>

#include "analyzer/triage/limits.hpp"
#include "analyzer/triage/markup.hpp"
#include "analyzer/triage/scan.hpp"

namespace clinit::analyzer::triage {

LogReader::LogReader(Ancestors ancestors)
    : ancestors_(std::move(ancestors)),
      traces_([this](Trace& trace) { failures_.add(trace); }),
      dumps_([this](const std::vector<DumpedThread>& threads) { find_deadlocks(threads, ancestors_, diagnosis_); }),
      json_{JsonRecords([this](std::string_view text, std::uint64_t number) { read_lines(text, number, InnerJson); }),
            JsonRecords([this](std::string_view text, std::uint64_t number) { read_lines(text, number, Markup); })} {}

void LogReader::feed(std::string_view chunk) {
    // Rotation by truncation pads a log with zeros, and PowerShell's `>` puts one after each ASCII character.
    if (has(chunk, '\0')) {
        without_nuls_ = chunk;
        std::erase(without_nuls_, '\0');
        chunk = without_nuls_;
    }
    while (!chunk.empty()) {
        const std::string_view room = chunk.substr(0, kMaxLineBytes - partial_line_.size());
        const std::size_t end = room.find('\n');
        std::string_view line = room.substr(0, end);
        const bool ends = end != std::string_view::npos;
        chunk.remove_prefix(line.size() + (ends ? 1 : 0));
        if (!ends || !partial_line_.empty()) line = partial_line_ += line;
        if (!ends && line.size() < kMaxLineBytes) return;
        read_physical_line(line);
        partial_line_.clear();
        if (ends) ++diagnosis_.lines;
    }
}

Diagnosis LogReader::finish() {
    read_physical_line(partial_line_);
    if (!partial_line_.empty()) ++diagnosis_.lines;
    // A line that is not JSON ends the records that were cut short.
    for (JsonRecords& records : json_) records.read({}, diagnosis_.lines);
    traces_.flush();
    dumps_.flush();
    failures_.report(diagnosis_);
    diagnosis_.threads = dumps_.thread_count();
    diagnosis_.truncated |= dumps_.truncated();
    std::ranges::stable_sort(diagnosis_.causes, {}, &Cause::log_line);
    std::ranges::stable_sort(diagnosis_.hints, {}, &Hint::log_line);
    return std::move(diagnosis_);
}

void LogReader::read_physical_line(std::string_view line) {
    for (const std::string_view byte_order_mark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
        if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    }
    unwrap(line, diagnosis_.lines + 1, OuterJson);
}

// These two call each other once for each layer.
// NOLINTBEGIN(misc-no-recursion)
void LogReader::read_lines(std::string_view text, std::uint64_t number, Layer layer) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        unwrap(line, number, layer);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

void LogReader::unwrap(std::string_view line, std::uint64_t number, Layer layer) {
    if (layer <= InnerJson && json_[layer].read(line, number)) return;
    if (layer <= Escapes && has_escapes(line)) {
        unescape(line, decoded_[Escapes]);
        read_lines(decoded_[Escapes], number, Markup);
    } else if (layer <= Markup && has_markup(line)) {
        strip_markup(line, decoded_[Markup]);
        read_lines(decoded_[Markup], number, Flattening);
    } else if (layer <= Flattening && is_flattened(line)) {
        unflatten(line, decoded_[Flattening]);
        read_lines(decoded_[Flattening], number, Plain);
    } else {
        classify(line, number);
    }
}
// NOLINTEND(misc-no-recursion)

void LogReader::classify(std::string_view line, std::uint64_t number) {
    const std::optional<FrameText> frame = find_frame(line);
    const std::string_view prefix =
        frame ? line.substr(0, static_cast<std::size_t>(frame->owner.data() - line.data())) : line;
    // An exception's message may quote a frame.
    if (frame && !(has(prefix, ": ") && find_exception(prefix))) {
        traces_.frame(*frame, number);
        dumps_.frame(*frame, number);
    } else if (dumps_.text(line, number)) {
        traces_.flush();
    } else if (const std::optional<ExceptionLine> exception = find_exception(line)) {
        dumps_.exception();
        traces_.exception(*exception, number);
    } else {
        traces_.text(line, number);
    }
}

}  // namespace clinit::analyzer::triage
