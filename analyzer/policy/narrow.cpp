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

template <typename Item>
std::vector<Item> without_excused(std::vector<Item> items, const std::vector<bool>& excused) {
    std::vector<Item> left;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!excused[i]) left.push_back(std::move(items[i]));
    }
    return left;
}

Finding merge(std::vector<Finding> parts) {
    std::map<std::string_view, const FindingClass*> classes;
    std::set<std::string> casualties;
    for (const Finding& part : parts) {
        classes.emplace(part.classes.front().name, &part.classes.front());
        casualties.insert(part.casualties.begin(), part.casualties.end());
    }
    Finding merged = parts.front();
    merged.classes.clear();
    for (const auto& [name, member] : classes) {
        merged.classes.push_back(*member);
        casualties.erase(member->name);
    }
    merged.casualties.assign(casualties.begin(), casualties.end());
    merged.parts = std::move(parts);
    return merged;
}

}  // namespace

std::vector<Share> shares_of(const Finding& finding) {
    std::vector<Share> shares;
    for (const Finding& part : finding.parts) shares.push_back({part.classes.front(), part});
    if (!shares.empty()) return shares;
    for (const FindingClass& member : finding.classes) shares.push_back({member, finding});
    return shares;
}

bool excuse_shares(Finding& finding, const std::vector<bool>& excused) {
    if (std::ranges::find(excused, true) == excused.end()) return true;
    if (std::ranges::find(excused, false) == excused.end()) return false;
    if (is_cycle(finding)) {
        std::set<std::string_view> removed;
        for (std::size_t i = 0; i < excused.size(); ++i) {
            if (excused[i]) removed.insert(finding.classes[i].name);
        }
        return has_cycle_without(finding, removed);
    }
    if (finding.parts.empty()) {
        finding.classes = without_excused(std::move(finding.classes), excused);
    } else {
        const Level level = finding.level;
        finding = merge(without_excused(std::move(finding.parts), excused));
        finding.level = level;
    }
    return true;
}

}  // namespace clinit::analyzer
