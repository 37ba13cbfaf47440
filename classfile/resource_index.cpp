#include "classfile/resource_index.hpp"

#include <algorithm>
#include <set>

namespace clinit::classfile {
namespace {

/// Empty for a path that is not indexed.
std::string_view key_of(std::string_view path) {
    if (path.ends_with('/')) path.remove_suffix(1);
    return path.ends_with(".class") ? std::string_view() : path.substr(path.rfind('/') + 1);
}

}  // namespace

ResourceIndex::ResourceIndex(std::span<const Root* const> roots) : roots_(roots) {
    std::set<const Store*> stores;
    for (const Root* root : roots) stores.insert(root->store.get());
    for (const Store* store : stores) {
        for (const std::string_view path : store->paths()) {
            const std::string_view key = key_of(path);
            if (key.empty()) continue;
            if (auto& holders = stores_[key]; holders.empty() || holders.back() != store) holders.push_back(store);
        }
    }
}

void ResourceIndex::narrow(std::vector<std::uint32_t>& positions, std::string_view path) const {
    const std::string_view key = key_of(path);
    if (key.empty()) return;
    const auto holders = stores_.find(key);
    std::erase_if(positions, [&](std::uint32_t position) {
        return holders == stores_.end() || !std::ranges::binary_search(holders->second, roots_[position]->store.get());
    });
}

}  // namespace clinit::classfile
