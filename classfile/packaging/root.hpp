#pragma once

#include <forward_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/packaging/directory.hpp"
#include "classfile/packaging/placement.hpp"

namespace clinit::classfile {

struct ClassEntry {
    std::string_view name;  ///< internal, in modified UTF-8
    EntryId entry = 0;
};

/// One place that a loader searches: a jar, a folder, or a folder in an archive.
struct Root {
    std::shared_ptr<const Store> store;
    std::string prefix;
    std::string name;
    Placement placement;
    std::vector<ClassEntry> classes;
    /// The folders of a multi-release jar that apply, newest first: "META-INF/versions/11/".
    std::vector<std::string> version_folders;
    /// Class names that are not simply part of an entry's path.
    std::forward_list<std::string> spelled_names;

    /// The entry that the JVM would read for a path.
    std::optional<EntryId> find(std::string_view path) const;
};

using Roots = std::vector<Root>;

void append(Roots& roots, Roots more);

/// A directory's classes, named by their paths. `release` is set if it is a multi-release jar.
Root list_classes(const Directory& directory, const Placement& placement, std::optional<int> release, Journal& journal);

/// Takes out of `root` the classes whose own names differ from their paths, which no loader would find there, and
/// returns them as roots of their own, whose placement is still to be decided.
Roots take_misplaced_classes(Root& root);

}  // namespace clinit::classfile
