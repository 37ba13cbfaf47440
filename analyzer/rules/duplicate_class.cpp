#include <fmt/core.h>

#include <map>

#include "analyzer/rules/rule.hpp"

namespace clinit::analyzer {
namespace {

bool has_static_state(const graph::Class& cls) {
    const auto is_state = [](const graph::Field& field) {
        return field.is(graph::access::kStatic) && !field.is(graph::access::kFinal);
    };
    // A switch map is a compiler's own cache.
    return cls.on_class_path() && !cls.is(graph::access::kSynthetic) &&
           (cls.has_initializer() || std::ranges::any_of(cls.fields, is_state));
}

}  // namespace

Findings check_duplicate_class(const RuleInput& input) {
    const graph::Loader& loader = input.program.platform().loader;
    const classfile::ClassPath& class_path = loader.class_path();
    using Places = std::tuple<const classfile::Container*, const classfile::Container*, bool>;
    std::map<Places, std::vector<const graph::Class*>> groups;
    for (const classfile::Duplicate& duplicate : class_path.duplicates()) {
        if (duplicate.same_bytes && !duplicate.loaded_twice) continue;
        const classfile::Container& winner = class_path.container_of(duplicate.winner);
        const classfile::Container& other = class_path.container_of(duplicate.other);
        const graph::Class& cls =
            loader.load(other.role == classfile::Role::Context ? duplicate.winner : duplicate.other);
        if (has_static_state(cls)) groups[{&winner, &other, duplicate.loaded_twice}].push_back(&cls);
    }
    Findings findings;
    for (const auto& [places, classes] : groups) {
        const auto& [winner, other, loaded_twice] = places;
        Finding& finding = findings.emplace_back(
            new_finding(input.program, "duplicate-class", loaded_twice ? Level::Warning : Level::Note, classes));
        finding.message =
            loaded_twice
                ? fmt::format("{} and {} each define {}, so it is initialized twice and casts between the two fail",
                              winner->name, other->name, name_list(classes))
                : fmt::format("{} shadows a different version of {} in {}", winner->name, name_list(classes),
                              other->name);
        finding.help = loaded_twice
                           ? "keep one copy, in the parent loader, and mark the dependency as provided in the child"
                           : "exclude one of the two from the class path";
        finding.cause = loaded_twice ? "loaded twice" : "shadowed";
        finding.subject = classes[0]->binary_name();
        finding.location = location_of(*classes[0]);
    }
    return findings;
}

}  // namespace clinit::analyzer
