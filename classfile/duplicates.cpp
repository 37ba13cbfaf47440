#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>

#include "classfile/class_index.hpp"

namespace clinit::classfile {
namespace {

std::string_view file_name(const Container& container) {
    return std::string_view(container.name).substr(container.name.rfind('/') + 1);
}

/// Whether the class path is the one that a web application was built from, rather than its server's: it has the
/// application's own classes, or every one of its libraries. Such a class path is not there at run time.
bool is_build_class_path(const ClassPath& class_path, LoaderId application) {
    std::set<std::string_view> context;
    for (const Container& container : class_path.containers()) {
        if (container.role == Role::Context) context.insert(file_name(container));
    }
    std::size_t libraries = 0;
    bool has_every_library = true;
    for (const Container& container : class_path.containers()) {
        if (container.loader != application || container.class_count == 0) continue;
        if (container.role == Role::NestedLibrary) {
            if (!container.name.ends_with(".jar")) continue;
            ++libraries;
            has_every_library &= context.contains(file_name(container));
            continue;
        }
        ClassId id = container.first_class;
        const ClassId end = id + container.class_count;
        while (id < end && class_path.find_class(0, class_path.name_of(id))) ++id;
        if (id == end) return true;
    }
    return libraries > 1 && has_every_library;
}

}  // namespace

std::vector<Duplicate> ClassPath::duplicates() const {
    const Index& index = *index_;
    std::vector<bool> sees_server(index.loaders.size());
    for (LoaderId loader = 0; loader < index.loaders.size(); ++loader) {
        sees_server[loader] = index.loaders[loader].kind == Loader::Kind::Web && !is_build_class_path(*this, loader);
    }
    const auto shadowing = [&](ClassId id) -> std::optional<Duplicate> {
        const ClassId winner = index.loaders[container_of(id).loader].classes.at(name_of(id));
        const bool is_meant = index.roots[index.classes[winner].container]->placement.overrides;
        if (is_meant || container_of(winner).role == Role::Context) return std::nullopt;
        return Duplicate{winner, id};
    };
    const auto second_loading = [&](ClassId id) -> std::optional<Duplicate> {
        const LoaderId loader = container_of(id).loader;
        if (index.loaders[loader].kind != Loader::Kind::Web) return std::nullopt;
        const std::optional<ClassId> above = index.find_class(index.loaders[loader].parent, name_of(id));
        if (!above) return std::nullopt;
        // Another input is no parent of a war, although the war can see it.
        const Container& parent = container_of(*above);
        const bool is_parent =
            parent.role == Role::Context ? sees_server[loader] : index.loaders[parent.loader].kind == Loader::Kind::Web;
        return is_parent ? std::optional(Duplicate{*above, id, true}) : std::nullopt;
    };

    std::vector<Duplicate> duplicates;
    for (ClassId id = 0; id < class_count(); ++id) {
        if (const auto duplicate = is_visible(id) ? second_loading(id) : shadowing(id))
            duplicates.push_back(*duplicate);
    }
    const auto read = [&](ClassId id) { return index.try_read(index.classes[id].container, index.classes[id].entry); };
    const auto recorded = [&](ClassId id) {
        const Store& store = *index.roots[index.classes[id].container]->store;
        const EntryId entry = index.classes[id].entry;
        const std::optional<std::uint32_t> checksum = store.checksum_of(entry);
        return checksum ? std::optional(std::pair(*checksum, store.size_of(entry))) : std::nullopt;
    };
    tbb::parallel_for_each(duplicates, [&](Duplicate& duplicate) {
        const auto winner_record = recorded(duplicate.winner);
        const auto other_record = recorded(duplicate.other);
        if (winner_record && other_record) {
            duplicate.same_bytes = winner_record == other_record;
            return;
        }
        const std::optional<Bytes> winner = read(duplicate.winner);
        const std::optional<Bytes> other = read(duplicate.other);
        duplicate.same_bytes = winner && other && winner->text() == other->text();
    });
    std::ranges::sort(duplicates, {},
                      [](const Duplicate& duplicate) { return std::pair(duplicate.winner, duplicate.other); });
    return duplicates;
}

}  // namespace clinit::classfile
