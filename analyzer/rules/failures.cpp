#include "analyzer/rules/failures.hpp"

#include <map>

#include "classfile/names.hpp"

namespace clinit::analyzer {

using graph::Class;
using graph::Likelihood;

std::vector<Occurrence> failures_of(const RuleInput& input, graph::Fault fault) {
    std::vector<Occurrence> failures = input.events.of(graph::Event::Kind::Failure);
    std::erase_if(failures, [&](const Occurrence& failure) {
        const bool is_overshadowed =
            failure.trace->failure == Likelihood::Always && failure.event->likelihood == Likelihood::Remote;
        return failure.event->fault != fault || is_overshadowed;
    });
    return failures;
}

Casualties::Casualties(const RuleInput& input) : input_(input) {
    for (const Class* cls : input.graph.classes()) {
        for (const Class* parent : cls->parents) dependants_[parent].push_back(cls);
    }
    for (const Occurrence& failure : input.events.of(graph::Event::Kind::Failure)) {
        const bool is_casualty =
            failure.event->fault == graph::Fault::Casualty && failure.event->certainty < graph::Certainty::Guessed;
        if (is_casualty) dependants_[failure.event->target].push_back(&failure.owner());
    }
}

std::vector<const Class*> Casualties::of(const std::vector<const Class*>& roots) const {
    boost::unordered_flat_set<const Class*> seen(roots.begin(), roots.end());
    std::vector<const Class*> failing = roots;
    for (std::size_t next = 0; next < failing.size(); ++next) {
        const auto found = dependants_.find(failing[next]);
        if (found == dependants_.end()) continue;
        std::ranges::copy_if(found->second, std::back_inserter(failing),
                             [&](const Class* cls) { return seen.insert(cls).second; });
    }
    failing.erase(failing.begin(), failing.begin() + std::ssize(roots));
    return failing;
}

bool Casualties::is_own(classfile::ClassId id) const {
    const classfile::ClassPath& class_path = input_.program.platform().loader.class_path();
    if (input_.options.is_own_class) return input_.options.is_own_class(classfile::binary_name(class_path.name_of(id)));
    return class_path.container_of(id).role == classfile::Role::Input;
}

bool Casualties::matters_to_application(const Class& cls) const {
    if (is_own(cls.id)) return true;
    std::vector<const Class*> failing = of({&cls});
    failing.push_back(&cls);
    return std::ranges::any_of(failing, [&](const Class* each) {
        return is_own(each->id) ||
               std::ranges::any_of(input_.program.users(*each), [&](classfile::ClassId user) { return is_own(user); });
    });
}

Level Casualties::level_of_absence(const Occurrence& failure) const {
    if (failure.event->certainty >= graph::Certainty::Overridden || !matters_to_application(failure.owner()))
        return Level::Note;
    return failure.event->likelihood == Likelihood::Always ? Level::Error : Level::Warning;
}

Findings report_failures(const RuleInput& input, std::string_view rule, const Casualties& casualties,
                         const std::vector<Failure>& failures,
                         const std::function<void(Finding&, std::span<const Failure>, const std::string&)>& describe) {
    boost::unordered_flat_map<const Class*, Level> worst;
    for (const Failure& failure : failures) worst[failure.cls] = std::max(worst[failure.cls], failure.level);
    std::map<std::pair<std::string_view, Level>, std::vector<Failure>> groups;
    for (const Failure& failure : failures) {
        if (failure.level == worst[failure.cls]) groups[{failure.cause, failure.level}].push_back(failure);
    }
    const auto finding_for = [&](std::span<const Failure> group) {
        std::vector<const Class*> classes;
        for (const Failure& failure : group) classes.push_back(failure.cls);
        classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
        Finding finding = new_finding(input.program, rule, group[0].level, classes);
        finding.cause = group[0].cause;
        // A remote failure of a basic class would list the whole program.
        if (finding.level > Level::Note || group[0].occurrence.event == nullptr ||
            group[0].occurrence.event->likelihood > Likelihood::Remote) {
            for (const Class* casualty : casualties.of(classes)) finding.casualties.push_back(casualty->binary_name());
        }
        std::ranges::sort(finding.casualties);
        describe(finding, group, name_list(classes));
        return finding;
    };
    Findings findings;
    for (const auto& [key, group] : groups) {
        Finding& finding = findings.emplace_back(finding_for(group));
        if (finding.classes.size() == 1 || !input.wants_parts(finding)) continue;
        for (std::size_t i = 0; i < group.size(); ++i) {
            if (i == 0 || group[i].cls != group[i - 1].cls) finding.parts.push_back(finding_for({&group[i], 1}));
        }
    }
    return findings;
}

}  // namespace clinit::analyzer
