#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/storage/store.hpp"

namespace clinit::classfile {

/// Whether a file's name is that of a Java archive: .jar, .war, .ear and so on.
bool is_archive_name(std::string_view name);

/// The entries below one folder of a store that have not been given a place yet. A packaging takes out the parts that
/// it knows and passes on the rest, so no class is ever overlooked. Paths are relative to the folder.
class Directory {
public:
    using PathTest = std::function<bool(std::string_view)>;

    explicit Directory(std::shared_ptr<const Store> store);

    const std::shared_ptr<const Store>& store() const { return store_; }
    /// Empty, or the folder's path with its closing slash.
    const std::string& prefix() const { return prefix_; }
    std::string name() const { return store_->describe(std::string_view(prefix_).substr(0, prefix_.size() - 1)); }
    /// In archive order.
    std::span<const EntryId> entries() const { return entries_; }
    std::string_view path_of(EntryId entry) const { return store_->paths()[entry].substr(prefix_.size()); }

    std::optional<EntryId> find(std::string_view path) const { return store_->find(prefix_ + std::string(path)); }
    bool has(const PathTest& test) const;
    /// `folder` ends in a slash.
    Directory take_folder(std::string_view folder);
    std::vector<EntryId> take_files(const PathTest& test);
    /// The .jar files directly in `folder`, which is empty or ends in a slash.
    std::vector<EntryId> take_jars(std::string_view folder);

private:
    Directory(std::shared_ptr<const Store> store, std::string prefix, std::vector<EntryId> entries);
    std::vector<EntryId> take(const PathTest& test);

    std::shared_ptr<const Store> store_;
    std::string prefix_;
    std::vector<EntryId> entries_;
};

}  // namespace clinit::classfile
