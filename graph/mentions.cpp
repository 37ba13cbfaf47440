#include "graph/mentions.hpp"

#include <fmt/core.h>

#include <boost/container/small_vector.hpp>

#include "classfile/name_map.hpp"

namespace clinit::graph {
namespace {

std::uint32_t hash_of(std::string_view name) { return static_cast<std::uint32_t>(classfile::NameHash()(name)); }

}  // namespace

void Mentions::collect(classfile::ClassId id, const classfile::ClassFile& file, std::vector<Mention>& mentions) {
    using classfile::Tag;
    const auto mention = [&](std::string_view name) {
        if (!name.starts_with("java/") && name != file.name()) mentions.push_back({hash_of(name), id});
    };
    mention(file.super_name());
    for (const std::string_view name : file.interface_names()) mention(name);
    constexpr std::uint16_t kFirstVersionWithStackMaps = 51;
    bool cleans_up = file.major_version() < kFirstVersionWithStackMaps;
    boost::container::small_vector<bool, 1024> is_owner(file.constant_count());
    for (const std::uint16_t index : file.member_constants()) {
        const std::uint16_t owner = file.owner_index(index);
        if (file.tag(owner) != Tag::Class)
            throw classfile::ReadError(fmt::format("constant {} names no class", int{index}));
        is_owner[owner] = true;
    }
    for (const std::uint16_t index : file.class_constants()) {
        const std::string_view name = file.class_name(index);
        // Such a handler's stack map names the class.
        cleans_up |= name == kCleanUp;
        if (is_owner[index]) mention(name);
    }
    if (cleans_up) mentions.push_back({hash_of(kCleanUp), id});
}

void Mentions::add(std::span<const Mention> mentions) {
    const std::scoped_lock lock(mutex_);
    for (const Mention& mention : mentions) buckets_[mention.hash % kBuckets].push_back(mention);
}

std::vector<classfile::ClassId> Mentions::users(std::string_view name) const {
    const std::uint32_t hash = hash_of(name);
    std::vector<classfile::ClassId> ids;
    const std::scoped_lock lock(mutex_);
    for (const Mention& mention : buckets_[hash % kBuckets]) {
        if (mention.hash == hash) ids.push_back(mention.user);
    }
    return ids;
}

}  // namespace clinit::graph
