#include "analyzer/triage/stack.hpp"

#include <algorithm>

#include "analyzer/triage/limits.hpp"
#include "analyzer/triage/scan.hpp"
#include "classfile/names.hpp"

namespace clinit::analyzer::triage {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// A frame's own parenthesis comes after at most this many in the line's prefix.
constexpr int kMaxParentheses = 6;

bool is_source_position(std::string_view inside) {
    if (inside == "Native Method" || inside.starts_with("Unknown Source")) return true;
    const std::size_t colon = inside.rfind(':');
    const bool numbered = colon != kNone && colon + 1 < inside.size() && is_digit(inside[colon + 1]);
    return !has(inside, ' ') && (numbered || inside.ends_with(".java") || inside.ends_with(".scala"));
}

/// Reads "java.base@11/Thread.java:834" and OpenJ9's "Thread.java:834(Compiled Code".
void read_source_position(std::string_view inside, FrameText& frame) {
    inside = inside.substr(0, inside.find('('));
    inside.remove_prefix(inside.rfind('/') + 1);
    const std::size_t colon = inside.find(':');
    frame.file = inside.substr(0, colon);
    if (colon != kNone) frame.line = leading_number(inside.substr(colon + 1));
}

std::optional<FrameText> frame_at(std::string_view line, std::size_t open) {
    std::string_view head = line.substr(0, open);
    if (head.ends_with(' ')) head.remove_suffix(1);
    std::size_t start = head.size();
    while (start > 0 && head[start - 1] != ' ' && head[start - 1] != '\t') --start;
    const std::string_view name = head.substr(start);
    const std::size_t dot = name.rfind('.');
    const std::size_t close = line.find(')', open);
    if (dot == kNone || dot == 0 || dot + 1 == name.size() || close == kNone) return std::nullopt;

    FrameText frame{name.substr(0, dot), name.substr(dot + 1)};
    const std::string_view inside = line.substr(open + 1, close - open - 1);
    const std::string_view rest = trimmed(line.substr(close + 1));
    if (rest.starts_with("@bci=") || rest.starts_with("bci:")) {  // the serviceability agent lists parameter types
        const std::string_view position = after(rest, "line");
        if (position.empty() && has(before(rest, " ("), "=0")) frame.file = "Native Method";
        if (!position.empty()) frame.line = leading_number(position.substr(1));
        return frame;
    }
    // Without "at", only a line that ends with the frame counts: loggers print call sites in the same form.
    const bool introduced = head.substr(0, start).ends_with("at ");
    if (!introduced && !((rest.empty() || rest.starts_with("~[")) && is_source_position(inside))) return std::nullopt;
    read_source_position(inside, frame);
    return frame;
}

}  // namespace

std::string FrameText::class_name() const {
    constexpr std::string_view kLambda = "$$Lambda";
    if (!has(owner, '/') && !has(owner, '$')) return std::string(bounded(owner));
    std::string_view name = before(owner, "/0x");
    if (const std::size_t lambda = name.find(kLambda); lambda != kNone) name = name.substr(0, lambda + kLambda.size());
    // Slashes end a loader's and a module's name, except on OpenJ9, where they separate packages.
    if (has(name, '.') || has(name, "//")) name.remove_prefix(name.rfind('/') + 1);
    return classfile::binary_name(bounded(name));
}

std::optional<FrameText> find_frame(std::string_view line) {
    std::size_t open = line.find('(');
    for (int tried = 0; open != kNone && tried < kMaxParentheses; ++tried, open = line.find('(', open + 1)) {
        if (const std::optional<FrameText> frame = frame_at(line, open)) return frame;
    }
    return std::nullopt;
}

void Stack::add(const FrameText& frame) {
    if (frame.owner.ends_with("J9VMInternals")) return;
    const bool initializer = frame.method == "<clinit>" && initializers_.size() < kMaxStackItems;
    if (!initializer && frames_.size() >= kTopFrames) {
        skipped_ = true;
        return;
    }
    frames_.reserve(kTopFrames);
    frames_.push_back({frame.class_name(), std::string(bounded(frame.method)), std::string(bounded(frame.file)),
                       frame.line, skipped_});
    if (initializer) initializers_.push_back(frames_.back().class_name);
    skipped_ = false;
}

}  // namespace clinit::analyzer::triage
