#include "analyzer/explore/class_lookup.hpp"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

#include "analyzer/report/wording.hpp"
#include "classfile/names.hpp"

namespace clinit::analyzer {
namespace {

constexpr std::size_t kListedCandidates = 8;

bool is_separator(char c) { return c == '/' || c == '.' || c == '$'; }

/// Whether a name ends with the whole parts of `ending`, however they are separated.
bool ends_with_parts(std::string_view name, std::string_view ending) {
    if (name.size() < ending.size()) return false;
    const std::size_t start = name.size() - ending.size();
    return (start == 0 || is_separator(name[start - 1])) &&
           std::ranges::equal(name.substr(start), ending,
                              [](char a, char b) { return a == b || (is_separator(a) && is_separator(b)); });
}

}  // namespace

const graph::Class& look_up_class(const graph::Program& program, std::string_view name) {
    if (const graph::Class* exact = program.find_class(name)) return *exact;
    const std::string_view ending = name.ends_with(".class") ? name.substr(0, name.rfind('.')) : name;
    const classfile::ClassPath& class_path = program.platform().loader.class_path();
    std::set<std::string> in_input;
    std::set<std::string> in_context;
    for (classfile::ClassId id = 0; id < class_path.class_count(); ++id) {
        if (!ends_with_parts(class_path.name_of(id), ending)) continue;
        const bool is_context = class_path.container_of(id).role == classfile::Role::Context;
        (is_context ? in_context : in_input).insert(classfile::binary_name(class_path.name_of(id)));
    }
    const std::set<std::string>& matches = in_input.empty() ? in_context : in_input;
    if (matches.size() > 1) {
        throw std::runtime_error(
            fmt::format("{} could be {}", name, short_list({matches.begin(), matches.end()}, kListedCandidates)));
    }
    const graph::Class* found = matches.empty() ? nullptr : program.find_class(*matches.begin());
    if (found == nullptr)
        throw std::runtime_error(fmt::format("there is no class {} in the inputs or on the class path", name));
    return *found;
}

}  // namespace clinit::analyzer
