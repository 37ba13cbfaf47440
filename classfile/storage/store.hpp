#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/name_map.hpp"
#include "classfile/storage/extent.hpp"
#include "classfile/storage/journal.hpp"
#include "classfile/storage/limits.hpp"

namespace clinit::classfile {

using EntryId = std::uint32_t;

/// The files of an archive or a folder, by their slash-separated paths; a folder's path ends in a slash. Const members
/// may be called from any thread, and throw ReadError.
class Store {
public:
    virtual ~Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// Indexed by EntryId. The path of an entry that a later one replaces is empty.
    std::span<const std::string_view> paths() const { return paths_; }
    std::optional<EntryId> find(std::string_view path) const {
        const auto found = ids_.find(path);
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

    /// Names a path for people: "app.jar!/a/B.class". The empty path names the store.
    virtual std::string describe(std::string_view path) const = 0;
    /// Whether entries are files of their own, at the paths that describe() gives.
    virtual bool is_folder() const = 0;
    virtual std::uint64_t size_of(EntryId entry) const = 0;
    /// The CRC-32 that an archive records for the entry.
    virtual std::optional<std::uint32_t> checksum_of(EntryId /*entry*/) const { return std::nullopt; }
    virtual Bytes read(EntryId entry) const = 0;
    /// An entry that is itself an archive. It is copied to memory only if it is compressed.
    virtual Extent open(EntryId entry, Allowance& allowance) const = 0;

protected:
    Store() = default;
    /// Returns the paths that occur more than once. As in the JVM, the last entry wins.
    std::vector<std::string_view> index(std::vector<std::string_view> paths);

private:
    std::vector<std::string_view> paths_;
    NameMap<EntryId> ids_;
};

struct FolderRules {
    std::uint64_t entry_limit = limits::kEntries;
    bool must_be_readable = true;  ///< otherwise a subfolder that cannot be listed is only a notice
};

// Each of these throws ReadError or LimitError. The journal must outlive the store.

/// A zip archive, read as the JVM reads it.
std::shared_ptr<const Store> open_archive(const Extent& bytes, std::string name, Allowance& allowance,
                                          Journal& journal);
/// A folder and all below it, following links.
std::shared_ptr<const Store> open_folder(const std::filesystem::path& folder, const FolderRules& rules,
                                         Journal& journal);
/// A store whose only entry is this file.
std::shared_ptr<const Store> open_single_file(const std::filesystem::path& file, Journal& journal);

}  // namespace clinit::classfile
