#include "analyzer/policy/narrow.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace clinit::analyzer {
namespace {

/// Peels off classes that nothing needs; what cannot be peeled is on a cycle.
bool has_cycle_without(const Finding& finding, const std::set<std::string_view>& removed) {
    std::multimap<std::string_view, std::string_view> needs;
    std::map<std::string_view, std::size_t> needed_by;
    for (const auto& [from, to] : finding.edges) {
        if (from == to || removed.contains(from) || removed.contains(to)) continue;
        needs.emplace(from, to);
        needed_by.try_emplace(from);
        ++needed_by[to];
    }
    std::vector<std::string_view> peeled;
    for (const auto& [name, count] : needed_by) {
        if (count == 0) peeled.push_back(name);
    }
    for (std::size_t i = 0; i < peeled.size(); ++i) {
        for (auto [edge, end] = needs.equal_range(peeled[i]); edge != end; ++edge) {
            if (--needed_by[edge->second] == 0) peeled.push_back(edge->second);
        }
    }
    return peeled.size() < needed_by.size();
}

}  // namespace

bool excuse_classes(Finding& finding, const std::vector<bool>& excused) {
    if (std::ranges::find(excused, true) == excused.end()) return true;
    if (is_cycle(finding)) {
        std::set<std::string_view> removed;
        for (std::size_t i = 0; i < excused.size(); ++i) {
            if (excused[i]) removed.insert(finding.classes[i].name);
        }
        return has_cycle_without(finding, removed);
    }
    std::vector<FindingClass> left;
    for (std::size_t i = 0; i < excused.size(); ++i) {
        if (!excused[i]) left.push_back(std::move(finding.classes[i]));
    }
    finding.classes = std::move(left);
    return !finding.classes.empty();
}

}  // namespace clinit::analyzer
