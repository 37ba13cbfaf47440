#include "classfile/storage/store.hpp"

#include <utility>

namespace clinit::classfile {

std::vector<std::string_view> Store::index(std::vector<std::string_view> paths) {
    paths_ = std::move(paths);
    ids_.reserve(paths_.size());
    std::vector<std::string_view> repeated;
    for (EntryId entry = 0; entry < paths_.size(); ++entry) {
        const auto [place, is_new] = ids_.try_emplace(paths_[entry], entry);
        if (is_new) continue;
        repeated.push_back(paths_[entry]);
        paths_[std::exchange(place->second, entry)] = {};
    }
    return repeated;
}

}  // namespace clinit::classfile
