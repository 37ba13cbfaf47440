#include <tbb/parallel_for.h>

#include <map>

#include "classfile/class_file.hpp"
#include "classfile/packaging/root.hpp"

namespace clinit::classfile {
namespace {

/// Nothing for a malformed class. It keeps the name of its path, and is reported when the analysis reads it.
std::optional<std::string> own_name(const Store& store, EntryId entry) {
    try {
        return std::string(ClassFile(store.read(entry)).name());
    } catch (const ReadError&) {
        return std::nullopt;
    }
}

/// The positions of the classes whose names are worth checking. Inflating a whole archive twice would cost too much,
/// so there the first class of each top-level folder speaks for the rest.
std::vector<std::size_t> suspects_in(const Root& root) {
    std::vector<std::size_t> suspects;
    NameMap<bool> is_suspect;
    for (std::size_t position = 0; position < root.classes.size(); ++position) {
        const auto& [name, entry] = root.classes[position];
        const auto [folder, is_first] = is_suspect.try_emplace(name.substr(0, name.find('/') + 1));
        if (is_first) folder->second = root.store->is_folder() || own_name(*root.store, entry) != name;
        if (folder->second) suspects.push_back(position);
    }
    return suspects;
}

/// The folder that a class's packages start in, or else the root's own.
std::string true_prefix(const Root& root, std::string_view path, const std::string& name) {
    const std::string ending = '/' + name + ".class";
    return path.ends_with(ending) ? std::string(path.substr(0, path.size() - ending.size() + 1)) : root.prefix;
}

}  // namespace

Roots take_misplaced_classes(Root& root) {
    const std::vector<std::size_t> suspects = suspects_in(root);
    std::vector<std::optional<std::string>> names(suspects.size());
    tbb::parallel_for(std::size_t{0}, suspects.size(),
                      [&](std::size_t i) { names[i] = own_name(*root.store, root.classes[suspects[i]].entry); });

    std::map<std::string, Root> by_prefix;
    constexpr EntryId kTaken = ~EntryId{0};
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        ClassEntry& listed = root.classes[suspects[i]];
        std::optional<std::string>& name = names[i];
        if (!name || *name == listed.name) continue;
        Root& home = by_prefix[true_prefix(root, root.store->paths()[listed.entry], *name)];
        home.classes.push_back(
            {home.spelled_names.emplace_front(std::move(*name)), std::exchange(listed.entry, kTaken)});
    }
    std::erase_if(root.classes, [](const ClassEntry& listed) { return listed.entry == kTaken; });

    Roots homes;
    for (auto& [prefix, home] : by_prefix) {
        home.store = root.store;
        home.prefix = prefix;
        home.name = prefix == root.prefix ? root.name : root.store->describe(prefix.substr(0, prefix.size() - 1));
        homes.push_back(std::move(home));
    }
    return homes;
}

}  // namespace clinit::classfile
