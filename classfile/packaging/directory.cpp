#include "classfile/packaging/directory.hpp"

#include <algorithm>
#include <array>

#include "classfile/strings.hpp"

namespace clinit::classfile {
namespace {

/// macOS keeps a file's attributes in a neighbour whose name starts with "._".
bool is_finder_metadata(std::string_view path) { return path.substr(path.rfind('/') + 1).starts_with("._"); }

}  // namespace

bool is_archive_name(std::string_view name) {
    constexpr std::array<std::string_view, 7> kExtensions = {".jar", ".war", ".ear", ".aar", ".hpi", ".jpi", ".jmod"};
    return !name.ends_with(".class") &&
           std::ranges::any_of(kExtensions, [&](std::string_view extension) { return has_extension(name, extension); });
}

Directory::Directory(std::shared_ptr<const Store> store) : store_(std::move(store)) {
    const std::span<const std::string_view> paths = store_->paths();
    entries_.reserve(paths.size());
    for (EntryId entry = 0; entry < paths.size(); ++entry) {
        if (!paths[entry].empty() && !is_finder_metadata(paths[entry])) entries_.push_back(entry);
    }
}

Directory::Directory(std::shared_ptr<const Store> store, std::string prefix, std::vector<EntryId> entries)
    : store_(std::move(store)), prefix_(std::move(prefix)), entries_(std::move(entries)) {}

bool Directory::has(const PathTest& test) const {
    return std::ranges::any_of(entries_, [&](EntryId entry) { return test(path_of(entry)); });
}

std::vector<EntryId> Directory::take(const PathTest& test) {
    std::vector<EntryId> taken;
    std::vector<EntryId> left;
    for (const EntryId entry : entries_) (test(path_of(entry)) ? taken : left).push_back(entry);
    entries_ = std::move(left);
    return taken;
}

Directory Directory::take_folder(std::string_view folder) {
    return {store_, prefix_ + std::string(folder),
            take([&](std::string_view path) { return path.starts_with(folder); })};
}

std::vector<EntryId> Directory::take_files(const PathTest& test) {
    return take([&](std::string_view path) { return !path.ends_with('/') && test(path); });
}

std::vector<EntryId> Directory::take_jars(std::string_view folder) {
    return take_files([&](std::string_view path) {
        return path.starts_with(folder) && has_extension(path, ".jar") &&
               path.find('/', folder.size()) == std::string_view::npos;
    });
}

}  // namespace clinit::classfile
