#include <fmt/core.h>

#include "analyzer/rules/failures.hpp"
#include "graph/ways_in.hpp"

namespace clinit::analyzer {
namespace {

using graph::Event;
using graph::Likelihood;

/// More ways for one class to fail say nothing new.
constexpr int kWarningsPerClass = 2;

Level level_of(const Event& event) {
    // Only the code that does the setting up can get to a class that is not public.
    if (event.minor && graph::public_entry(*event.owner).empty()) return Level::Note;
    if (event.likelihood == Likelihood::Always) return Level::Error;
    return event.likelihood == Likelihood::Environment ? Level::Warning : Level::Note;
}

/// Whether a parent, or any class that it needs a native library through, fails first for the same reason.
bool is_forestalled(const graph::Program& program, const Occurrence& failure) {
    const Event& own = *failure.event;
    if (own.likelihood != Likelihood::Environment || own.detail == 0) return false;
    const bool is_shared = program.platform().sources.phrase(own.detail) == graph::phrase::kNativeLibrary;
    std::vector<const graph::Class*> earlier;
    const auto add_causes = [&](std::span<const Event> events) {
        for (const Event& event : events) {
            const bool counts = event.fault == graph::Fault::Casualty &&
                                event.certainty <= graph::Certainty::Environment &&
                                (is_shared || failure.owner().extends(*event.target));
            if (counts && std::ranges::find(earlier, event.target) == earlier.end()) earlier.push_back(event.target);
        }
    };
    add_causes({failure.trace->events.data(), &own});
    for (std::size_t next = 0; next < earlier.size(); ++next) {
        const graph::Trace* trace =
            earlier[next]->in_input() && earlier[next] != &failure.owner() ? program.trace(*earlier[next]) : nullptr;
        if (trace == nullptr) continue;
        const auto is_same = [&](const Event& event) {
            return event.fault == own.fault && event.likelihood == own.likelihood && event.detail == own.detail;
        };
        if (std::ranges::any_of(trace->events, is_same)) return true;
        add_causes(trace->events);
    }
    return false;
}

bool wants_absent_class(const Event& event) {
    return event.subject != 0 && event.api != nullptr &&
           (event.api->name == "forName" || event.api->name == "loadClass");
}

/// A helper that checks arguments throws for many unrelated reasons, so with nothing else to go by its caller counts.
std::string cause_of(const graph::Sources& sources, const Occurrence& failure) {
    const Event& event = *failure.event;
    const std::vector<graph::Site> path = failure.trace->path(event.origin);
    const bool is_explained = event.detail != 0 || event.subject != 0 || event.api != nullptr;
    std::string cause = event.exception->binary_name();
    for (const graph::Site& site : std::span(path).last(std::min<std::size_t>(path.size(), is_explained ? 1 : 2)))
        cause += " " + site.method->qualified_name();
    return fmt::format("{} {}{}", cause, sources.phrase(event.detail), sources.phrase(event.subject));
}

std::pair<std::string, std::string> reason_and_help(const graph::Sources& sources, const Event& event) {
    const std::string_view source = sources.phrase(event.detail);
    if (source.starts_with(graph::phrase::kJvmFlag)) {
        return {fmt::format(" unless the JVM runs with {}=ALL-UNNAMED", source),
                fmt::format("use a supported API, or pass {}=ALL-UNNAMED to the JVM and to clinit", source)};
    }
    constexpr const char* kDefer =
        "catch it and fall back, or move the work to a method that can be called again; a class that fails stays "
        "unusable until restart";
    if (event.subject != 0 && event.certainty != graph::Certainty::Overridden)
        return {fmt::format(": {}", sources.phrase(event.subject)), kDefer};
    if (event.api != nullptr && event.api->is(graph::access::kNative) && event.api->owner->on_class_path()) {
        return {fmt::format(" if no library provides the native method {}", short_name(*event.api)), kDefer};
    }
    if (event.minor) return {" if it comes before the code that sets up what it reads", kDefer};
    if (event.likelihood == Likelihood::Always)
        return {"", "fix the cause of the exception; the class can never be initialized"};
    if (source.empty()) return {" under a condition that is not known", kDefer};
    if (event.certainty == graph::Certainty::Overridden) return {fmt::format(" for a bad value of {}", source), kDefer};
    return {fmt::format(", depending on {}", source), kDefer};
}

}  // namespace

Findings check_init_throws(const RuleInput& input) {
    const graph::Sources& sources = input.program.platform().sources;
    std::vector<Failure> failures;
    std::array<int, 3> counts{};
    for (const Occurrence& occurrence : failures_of(input, graph::Fault::Exception)) {
        if (is_forestalled(input.program, occurrence)) continue;
        if (failures.empty() || failures.back().cls != &occurrence.owner()) counts = {};
        const Level level =
            wants_absent_class(*occurrence.event) && !input.casualties.matters_to_application(occurrence.owner())
                ? Level::Note
                : level_of(*occurrence.event);
        const bool repeats = counts[static_cast<std::size_t>(level)] > 0 &&
                             failures.back().occurrence.event->exception == occurrence.event->exception;
        if (repeats || ++counts[static_cast<std::size_t>(level)] > (level == Level::Warning ? kWarningsPerClass : 1))
            continue;
        failures.push_back({&occurrence.owner(), level, cause_of(sources, occurrence), occurrence});
    }
    return report_failures(input, "init-throws", failures,
                           [&](Finding& finding, std::span<const Failure> group, const std::string& classes) {
                               const Event& event = *group[0].occurrence.event;
                               const auto [reason, help] = reason_and_help(sources, event);
                               finding.message =
                                   fmt::format("initializing {} {} {}{}", classes,
                                               finding.level == Level::Error ? "always throws" : "can throw",
                                               short_name(*event.exception), reason);
                               finding.help = help;
                               finding.subject = event.exception->binary_name();
                               show(finding, group[0].occurrence, event.origin,
                                    event.api != nullptr ? "calls " + short_name(*event.api) : "throws");
                           });
}

}  // namespace clinit::analyzer
