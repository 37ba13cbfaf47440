#include <fmt/core.h>

#include "analyzer/rules/rule.hpp"
#include "graph/ways_in.hpp"

namespace clinit::analyzer {
namespace {

using graph::Certainty;
using graph::Class;
using graph::Cycle;
using graph::WayIn;

/// Members to look for a way into, public ones first; and ways in to pair up.
constexpr std::size_t kMembersSearched = 24;
constexpr std::size_t kEntriesPaired = 5;

struct Entry {
    const Class* cls;
    WayIn way;
};

struct Schedule {
    std::array<const Entry*, 2> entries{};
    std::array<std::vector<graph::Edge>, 2> routes;
    Certainty certainty = Certainty::Always;

    bool is_reached() const {
        return entries[0]->way.kind == WayIn::Kind::Reached && entries[1]->way.kind == WayIn::Kind::Reached;
    }
    auto weakness() const { return std::tuple(certainty, !is_reached(), routes[0].size() + routes[1].size()); }
};

std::vector<Entry> find_entries(const RuleInput& input, const Cycle& cycle) {
    std::vector<const Class*> members = cycle.members;
    // An enum constant's body is created by its enum alone.
    std::erase_if(members, [](const Class* cls) {
        return cls->is(graph::access::kEnum) && cls->super->is(graph::access::kEnum);
    });
    if (members.size() < 2) return {};
    std::ranges::stable_sort(members, {}, [](const Class* cls) {
        return std::pair(graph::public_entry(*cls).empty(), !cls->has_initializer());
    });
    members.resize(std::min(members.size(), kMembersSearched));
    graph::WaysIn ways(input.program, input.graph, cycle.members);
    std::vector<Entry> entries;
    for (const Class* member : members) {
        if (WayIn way = ways.way_in(*member); way.kind != WayIn::Kind::None)
            entries.push_back({member, std::move(way)});
        const auto reached =
            std::ranges::count_if(entries, [](const Entry& entry) { return entry.way.kind == WayIn::Kind::Reached; });
        if (entries.size() == kEntriesPaired || reached > 2) break;
    }
    return entries;
}

Schedule best_schedule(const Cycle& cycle, const std::vector<Entry>& entries) {
    std::optional<Schedule> best;
    for (std::size_t a = 0; a < entries.size(); ++a) {
        for (std::size_t b = a + 1; b < entries.size(); ++b) {
            Schedule schedule{
                {&entries[a], &entries[b]},
                {cycle.route(*entries[a].cls, *entries[b].cls), cycle.route(*entries[b].cls, *entries[a].cls)}};
            for (const std::vector<graph::Edge>& route : schedule.routes) {
                for (const graph::Edge& edge : route)
                    schedule.certainty = std::max(schedule.certainty, edge.certainty());
            }
            if (!best || schedule.weakness() < best->weakness()) best = std::move(schedule);
        }
    }
    // The thread with code to show goes first.
    if (steps_along(best->routes[0]).empty()) {
        std::swap(best->entries[0], best->entries[1]);
        std::swap(best->routes[0], best->routes[1]);
    }
    return *best;
}

std::optional<Finding> check_cycle(const RuleInput& input, const Cycle& cycle) {
    // Initializing one member initializes all.
    const auto is_settled = [&](const Class* cls) { return input.is_preinitialized(*cls); };
    if (std::ranges::none_of(cycle.members, &Class::in_input) || std::ranges::any_of(cycle.members, is_settled))
        return std::nullopt;
    const std::vector<Entry> entries = find_entries(input, cycle);
    if (entries.size() < 2) return std::nullopt;
    const Schedule schedule = best_schedule(cycle, entries);
    const Class& first = *schedule.entries[0]->cls;
    const Class& second = *schedule.entries[1]->cls;

    const bool is_sure = schedule.certainty == Certainty::Always && schedule.is_reached();
    Finding finding =
        new_finding(input.program, "cycle-deadlock", is_sure ? Level::Error : Level::Warning, cycle.members);
    finding.message =
        fmt::format("two threads can deadlock initializing {} and {}", short_name(first), short_name(second));
    finding.help =
        second.extends(first)
            ? fmt::format(
                  "move the fields of {} that need {} to a holder class, or give them a private subclass of their own",
                  short_name(first), short_name(second))
            : fmt::format(
                  "move what {} needs from {} to a third class, or fetch it on first use instead of in the initializer",
                  short_name(first), short_name(second));
    if (schedule.certainty == Certainty::Overridden) finding.message += ", when a setting is changed from its default";
    finding.cause = "cycle";
    for (std::size_t thread = 0; thread < 2; ++thread) {
        const Entry& entry = *schedule.entries[thread];
        const Class& other = thread == 0 ? second : first;
        const bool as_parent =
            std::ranges::all_of(schedule.routes[thread], [](const graph::Edge& edge) { return edge.event == nullptr; });
        const std::string_view relation = other.is(graph::access::kInterface) ? "its interface " : "its superclass ";
        finding.paths.push_back(
            {fmt::format("thread {} starts at {} ({}), then waits for {}{}", thread + 1, short_name(*entry.cls),
                         entry.way.how, as_parent ? relation : "", short_name(other)),
             entry.cls->binary_name(), steps_along(schedule.routes[thread])});
    }
    // Point at code that the user can change.
    finding.location = finding.paths[0].steps.empty() ? location_of(first) : finding.paths[0].steps.front().location;
    const auto editability = [](const Class& cls) { return cls.container->role; };
    if (editability(second) < editability(first))
        finding.location =
            finding.paths[1].steps.empty() ? location_of(second) : finding.paths[1].steps.front().location;
    for (const graph::Edge& edge : cycle.edges)
        finding.edges.emplace_back(edge.from->binary_name(), edge.to->binary_name());
    return finding;
}

/// What only a changed setting adds to a cycle is left out, unless there is no deadlock without it.
Findings check_cores_first(const RuleInput& input, const Cycle& cycle) {
    Findings findings;
    const auto check = [&](const Cycle& part) {
        if (std::optional<Finding> finding = check_cycle(input, part)) findings.push_back(std::move(*finding));
    };
    std::ranges::for_each(cycle.cores, check);
    if (findings.empty()) check(cycle);
    return findings;
}

}  // namespace

Findings check_cycle_deadlock(const RuleInput& input) {
    const std::span<const Cycle> cycles = input.graph.cycles();
    return check_in_parallel(cycles.size(), [&](std::size_t index) { return check_cores_first(input, cycles[index]); });
}

}  // namespace clinit::analyzer
