#pragma once

#include <array>
#include <mutex>
#include <span>
#include <vector>

#include "classfile/class_file.hpp"
#include "classfile/class_path.hpp"

namespace clinit::graph {

/// Which input classes use members of which others, kept from the one time that each is read, so that a search for the
/// users of a class need not inflate the input again. May be used from any thread.
class Mentions {
public:
    struct Mention {
        std::uint32_t hash;
        classfile::ClassId user;
    };

    /// Stands for a handler of any exception, as every synchronized block and `finally` has.
    static constexpr std::string_view kCleanUp = "java/lang/Throwable";

    /// Adds the supertypes of a class and the owners of the members that it refers to.
    static void collect(classfile::ClassId id, const classfile::ClassFile& file, std::vector<Mention>& mentions);
    void add(std::span<const Mention> mentions);
    /// In no order. A hash collision may add one that is not.
    std::vector<classfile::ClassId> users(std::string_view name) const;

private:
    static constexpr std::size_t kBuckets = 1024;

    mutable std::mutex mutex_;
    std::array<std::vector<Mention>, kBuckets> buckets_;
};

}  // namespace clinit::graph
