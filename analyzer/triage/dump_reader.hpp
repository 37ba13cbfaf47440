#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "analyzer/triage/stack.hpp"

namespace clinit::analyzer::triage {

/// One thread of a dump.
struct DumpedThread {
    enum class State : std::uint8_t { Unknown, Runnable, Blocked, Waiting, TimedWaiting };
    enum class ClassWait : std::uint8_t {
        No,
        Possible,  ///< the format would not show it, and the thread is at a place where it could be
        Yes,
    };

    std::string name;
    std::uint64_t log_line = 0;
    State state = State::Unknown;
    Stack stack;
    ClassWait class_wait = ClassWait::No;
    std::string awaited_class;   ///< empty if the dump does not say
    std::string awaited_thread;  ///< the owner of that class or of `awaited_lock`, if the dump says
    std::string awaited_lock;    ///< an address
    std::string lock_type;
    std::vector<std::string> held_locks;
    /// Whether I/O, a process or a sleep is above its innermost initializer.
    bool waits_on_outside = false;
};

/// Gathers the lines of thread dumps, in the formats of HotSpot, OpenJ9, debuggers and test harnesses. It keeps the
/// threads that could be part of an initialization deadlock.
class DumpReader {
public:
    explicit DumpReader(std::function<void(const std::vector<DumpedThread>&)> sink) : sink_(std::move(sink)) {}

    void frame(const FrameText& frame, std::uint64_t number);
    /// Any other line. True if it belongs to a dump.
    bool text(std::string_view line, std::uint64_t number);
    /// The frames that follow are an exception's.
    void exception();
    /// Hands over the dump that is still open.
    void flush();

    std::uint64_t thread_count() const { return thread_count_; }
    bool truncated() const { return truncated_; }

private:
    bool read_header(std::string_view line, std::uint64_t number);
    bool read_detail(std::string_view line, DumpedThread& thread);
    bool read_lock(std::string_view line, DumpedThread& thread);
    void begin_thread(std::string_view name, std::string_view id, std::uint64_t number);
    void end_thread();

    std::function<void(const std::vector<DumpedThread>&)> sink_;
    std::vector<DumpedThread> threads_;
    std::size_t mere_waiters_ = 0;
    /// A thread that comes again starts the next dump.
    std::unordered_set<std::size_t> identities_;
    std::uint64_t last_line_ = 0;
    std::uint64_t thread_count_ = 0;
    bool truncated_ = false;

    std::optional<DumpedThread> current_;
    /// What the lines of the current thread have said, beyond what it keeps.
    struct Signs {
        bool shows_class_waits = false;
        bool in_object_wait = false;
        bool in_native_wait = false;
        std::string released_lock;
    } signs_;
};

}  // namespace clinit::analyzer::triage
