#include "classfile/packaging/root.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>

#include "classfile/names.hpp"

namespace clinit::classfile {
namespace {

constexpr std::string_view kVersions = "META-INF/versions/";
constexpr std::string_view kClassSuffix = ".class";
constexpr int kBaseRelease = 8;

/// The N of "META-INF/versions/N/...", or 0.
int release_of(std::string_view path) {
    if (!path.starts_with(kVersions)) return 0;
    const std::string_view digits = path.substr(kVersions.size());
    int release = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), release).ptr;
    return digits.substr(static_cast<std::size_t>(end - digits.data())).starts_with('/') ? release : 0;
}

std::vector<std::string> version_folders_of(const Directory& directory, int runtime) {
    if (runtime <= kBaseRelease) return {};
    std::set<int, std::greater<>> releases;
    for (const EntryId entry : directory.entries()) {
        const int release = release_of(directory.path_of(entry));
        if (release >= kBaseRelease && release <= runtime) releases.insert(release);
    }
    std::vector<std::string> folders;
    folders.reserve(releases.size());
    for (const int release : releases) folders.push_back(fmt::format("{}{}/", kVersions, release));
    return folders;
}

bool starts_four_byte_character(char byte) { return static_cast<std::uint8_t>(byte) >= 0xF0; }

/// A path spells a character beyond U+FFFF in four bytes, a class file as two surrogates of three bytes each.
std::string in_modified_utf8(std::string_view path) {
    std::string name;
    for (std::size_t at = 0; at < path.size(); ++at) {
        if (!starts_four_byte_character(path[at]) || path.size() - at < 4) {
            name += path[at];
            continue;
        }
        std::uint32_t code = static_cast<std::uint8_t>(path[at]) & 0x07U;
        for (int left = 3; left > 0; --left) code = code << 6U | (static_cast<std::uint8_t>(path[++at]) & 0x3FU);
        for (const std::uint32_t surrogate : {0xD7C0 + (code >> 10U), 0xDC00 + (code & 0x3FFU)}) {
            name += {'\xED', static_cast<char>(0x80U | (surrogate >> 6U & 0x3FU)),
                     static_cast<char>(0x80U | (surrogate & 0x3FU))};
        }
    }
    return name;
}

bool has_four_byte_character(std::string_view text) {
    // No early exit, so that the loop is vectorized: it runs on every class name.
    std::uint8_t highest = 0;
    for (const char byte : text) highest = std::max(highest, static_cast<std::uint8_t>(byte));
    return starts_four_byte_character(static_cast<char>(highest));
}

}  // namespace

std::optional<EntryId> Root::find(std::string_view path) const {
    if (!path.starts_with("META-INF/")) {
        for (const std::string& folder : version_folders) {
            if (const auto entry = store->find(fmt::format("{}{}{}", prefix, folder, path))) return entry;
        }
    }
    std::string whole_path = prefix + std::string(path);
    if (const auto entry = store->find(whole_path)) return entry;
    return store->find(whole_path += '/');
}

void append(Roots& roots, Roots more) { std::ranges::move(more, std::back_inserter(roots)); }

Root list_classes(const Directory& directory, const Placement& placement, std::optional<int> release,
                  Journal& journal) {
    Root root{directory.store(), directory.prefix(), directory.name(), placement};
    if (release) root.version_folders = version_folders_of(directory, *release);
    root.classes.reserve(directory.entries().size());
    bool ignores_versions = false;
    for (const EntryId entry : directory.entries()) {
        std::string_view path = directory.path_of(entry);
        const bool poses_as_folder = path.ends_with(".class/") && root.store->size_of(entry) > 0;
        if (poses_as_folder) path.remove_suffix(1);
        if (!path.ends_with(kClassSuffix)) continue;
        const bool is_versioned = release_of(path) != 0;
        if (is_versioned) path.remove_prefix(path.find('/', kVersions.size()) + 1);
        std::string_view name = path.substr(0, path.size() - kClassSuffix.size());
        if (name.ends_with("module-info") && without_package(name) == "module-info") continue;
        ignores_versions |= is_versioned && !release;
        const bool has_rivals = is_versioned || poses_as_folder || !root.version_folders.empty();
        if (has_rivals && root.find(path) != entry) continue;
        if (poses_as_folder) {
            journal.notice(root.store->describe(root.store->paths()[entry]),
                           "it is named as a folder, but the JVM loads it as a class");
        }
        if (has_four_byte_character(name)) name = root.spelled_names.emplace_front(in_modified_utf8(name));
        root.classes.push_back({name, entry});
    }
    if (ignores_versions && placement.role == Role::Input) {
        journal.notice(root.name,
                       "its classes in META-INF/versions are ignored, as in the JVM: it is not a jar whose manifest "
                       "says Multi-Release: true");
    }
    return root;
}

}  // namespace clinit::classfile
