#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <mutex>
#include <string>

#include "graph/state/value.hpp"

namespace clinit::graph {

/// Phrases that the analysis acts on. The model files must spell them the same.
namespace phrase {
inline constexpr std::string_view kClock = "the clock";
inline constexpr std::string_view kNativeLibrary = "a native library";
inline constexpr std::string_view kStandardInput = "standard input";
/// How the phrases for --add-opens and --add-exports begin.
inline constexpr std::string_view kJvmFlag = "--add-";
}  // namespace phrase

/// The phrases that say where a tainted value came from: "the system property a.b". May be used from any thread.
class Sources {
public:
    SourceId intern(std::string_view phrase) const {
        const std::scoped_lock lock(mutex_);
        if (const auto found = ids_.find(phrase); found != ids_.end()) return found->second;
        if (phrases_.size() == kMostSources) return 0;
        const auto id = static_cast<SourceId>(phrases_.size());
        ids_.emplace(phrases_.emplace_back(phrase), id);
        return id;
    }

    std::string_view phrase(SourceId id) const {
        const std::scoped_lock lock(mutex_);
        return phrases_[id];
    }

private:
    mutable std::mutex mutex_;
    mutable std::deque<std::string> phrases_{""};
    mutable boost::unordered_flat_map<std::string_view, SourceId> ids_;
};

}  // namespace clinit::graph
