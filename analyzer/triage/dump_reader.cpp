#include "analyzer/triage/dump_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analyzer/triage/limits.hpp"
#include "analyzer/triage/scan.hpp"
#include "classfile/names.hpp"

namespace clinit::analyzer::triage {
namespace {

using State = DumpedThread::State;
using ClassWait = DumpedThread::ClassWait;

/// Lines between a thread's header and its first frame, or between two threads of one dump.
constexpr std::uint64_t kMaxGapInDump = 200;

constexpr auto kStates = std::to_array<std::pair<std::string_view, State>>({
    {"TIMED_WAITING", State::TimedWaiting},
    {"WAITING", State::Waiting},
    {"SUSPENDED", State::Waiting},
    {"BLOCKED", State::Blocked},
    {"RUNN", State::Runnable},
    {"state:CW", State::Waiting},
    {"state:P", State::Waiting},
    {"state:B", State::Blocked},
    {"state:R", State::Runnable},
});
constexpr auto kJdkPackages = std::to_array<std::string_view>({"java.", "javax.", "jdk.", "sun.", "com.sun."});
constexpr auto kOutside = std::to_array<std::string_view>(
    {"java.net.", "java.io.", "java.nio.", "sun.nio.", "sun.net.", "jdk.internal.net.", "java.lang.Process"});
/// The JDK's native methods that initialize a class.
constexpr auto kReflectiveTriggers = std::to_array<std::string_view>(
    {"forName", "newInstance0", "ensureClassInitialized", "allocateInstance", "invoke0"});

State state_in(std::string_view text) {
    const auto found = std::ranges::find_if(kStates, [&](const auto& state) { return has(text, state.first); });
    return found == kStates.end() ? State::Unknown : found->second;
}

/// A lock's address, from "<0x00ff> (a java.lang.Object)" or "java.lang.Object@ff".
std::string lock_address(std::string_view text) {
    const std::string_view address = has(text, "<0x") ? after(text, "<") : after(text, "@");
    return std::string(bounded(leading_name(address)));
}

std::string lock_type(std::string_view text) {
    if (has(text, "(a ")) return std::string(bounded(before(after(text, "(a "), ")")));
    return classfile::binary_name(bounded(leading_name(trimmed(text))));
}

/// What follows the first of `markers` that the line has.
std::string_view after_any(std::string_view line, std::initializer_list<std::string_view> markers) {
    for (const std::string_view marker : markers) {
        if (has(line, marker)) return after(line, marker);
    }
    return {};
}

/// Spares most frames the work of finding their class's name behind its prefix.
bool may_be_jdk(std::string_view owner) { return has(owner, "java") || has(owner, "sun") || has(owner, "jdk"); }

bool is_parked(const Frame& top) {
    return (top.class_name == "java.lang.Object" && top.method.starts_with("wait")) ||
           (top.class_name.ends_with(".Unsafe") && top.method == "park");
}

/// Whether the JVM can stop a thread at this frame to wait for a class.
bool can_trigger_class(const Frame& top) {
    if (starts_with_any(top.class_name, kJdkPackages)) {
        return top.is_initializer() || starts_with_any(top.method, kReflectiveTriggers);
    }
    return top.file != "Native Method" || top.is_lambda_class() || top.is_initializer();
}

}  // namespace

void DumpReader::frame(const FrameText& frame, std::uint64_t number) {
    if (!current_) return;
    if (number > last_line_ + (current_->stack.empty() ? kMaxGapInDump : kMaxGapInStack)) return end_thread();
    if (current_->stack.initializers().empty() && !current_->waits_on_outside && frame.method != "<clinit>") {
        current_->waits_on_outside = frame.method.starts_with("sleep") ||
                                     (may_be_jdk(frame.owner) && starts_with_any(frame.class_name(), kOutside));
    }
    current_->stack.add(frame);
    last_line_ = std::max(last_line_, number);
}

bool DumpReader::text(std::string_view line, std::uint64_t number) {
    if (read_header(line, number)) return true;
    if (has(line, "Full thread dump ")) flush();
    if (current_ && number > last_line_ + kMaxGapInDump) end_thread();
    if (!current_ || !read_detail(line, *current_)) return false;
    last_line_ = number;
    return true;
}

void DumpReader::exception() {
    // Some loggers print a thread's stack as a made-up exception under its header.
    if (current_ && !current_->stack.empty()) end_thread();
}

bool DumpReader::read_header(std::string_view line, std::uint64_t number) {
    if (const std::size_t open = line.find('"'); open != std::string_view::npos) {
        const std::string_view prefix = trimmed(line.substr(0, open));
        const std::string_view name = before(line.substr(open + 1), "\"");
        const std::string_view rest = after(line.substr(open + 1), "\"");
        const bool hot_spot = has(rest, " nid=") && !has(rest, " nid=NA");
        const bool open_j9 = prefix.ends_with("3XMTHREADINFO");
        const bool managed = rest.starts_with(" Id=") || (has(rest, " prio=") && has(rest, " Id="));
        const bool listed = prefix.starts_with('#') && leading_number(prefix.substr(1)) > 0 && !has(prefix, ' ');
        const bool coroutine = prefix.ends_with("Coroutine") && has(rest, "state: ");
        if (hot_spot || open_j9 || managed || listed || coroutine || has(rest, " tid=")) {
            begin_thread(name, listed ? prefix : leading_name(after_any(rest, {" tid=", " Id=", "VMThread:", "@"})),
                         number);
            signs_.shows_class_waits = hot_spot || open_j9;
            signs_.in_object_wait = has(rest, "in Object.wait()");
            current_->state = state_in(rest);
            if (managed && has(rest, " on "))
                read_lock("waiting to lock " + std::string(after(rest, " on ")), *current_);
            return true;
        }
    }
    if (const std::string_view rest = after(line, "Thread "); leading_number(rest) > 0 && has(rest, ": (state = ")) {
        begin_thread(before(rest, ":"), {}, number);
        // The serviceability agent calls every thread BLOCKED that is neither running nor in native code.
        if (!has(rest, "BLOCKED")) signs_.shows_class_waits = true;
    } else if (const std::string_view id = after(line, "----------------- "); leading_number(id) > 0) {
        begin_thread(before(id, " "), {}, number);
        signs_.shows_class_waits = true;
    } else if (const std::string_view name = after(line, "Potentially hanging thread: "); !name.empty()) {
        begin_thread(trimmed(name), {}, number);
    } else if (const std::string_view job = after(line, "Coroutine "); has(job, ", state: ")) {
        begin_thread(before(job, ", state: "), {}, number);
        current_->state = state_in(after(job, ", state: "));
    } else {
        return false;
    }
    return true;
}

bool DumpReader::read_detail(std::string_view line, DumpedThread& thread) {
    if (const std::string_view state = after(line, "java.lang.Thread.State: "); !state.empty()) {
        thread.state = state_in(state);
    } else if (const std::string_view name = after(line, "Class initialization monitor for "); !name.empty()) {
        thread.class_wait = ClassWait::Yes;
        thread.awaited_class = classfile::binary_name(bounded(leading_name(name)));
    } else if (has(line, "J9VMInternals$ClassInitializationLock") && has(line, "3XMTHREADBLOCK")) {
        thread.class_wait = ClassWait::Yes;
        thread.awaited_thread = bounded(before(after(line, "Initializing thread: \""), "\""));
    } else if (has(line, "Mounted virtual thread")) {
        thread.stack = {};  // what came so far is the carrier's
    } else if (const std::string_view symbol = after(line, "0x"); thread.stack.empty() && has(symbol, " + 0x")) {
        // Native frames, mangled or not: class initialization that has called a monitor's wait.
        if (signs_.in_native_wait && has(symbol, "nstanceKlass") && has(symbol, "initialize")) {
            thread.class_wait = ClassWait::Yes;
        }
        signs_.in_native_wait |= has(symbol, "wait");
    } else if (has(line, "- ") || has(line, "3XMTHREADBLOCK") || has(line, "(entered lock: ")) {
        return read_lock(line, thread);
    } else {
        return has(line, " + 0x");
    }
    return true;
}

bool DumpReader::read_lock(std::string_view line, DumpedThread& thread) {
    const std::string_view wanted =
        after_any(line, {"waiting to lock ", "waiting to re-lock in wait() ", "parking to wait for ", "blocked on ",
                         "Blocked on: ", "Parked on: "});
    const std::string address = lock_address(line);
    if (address.empty()) return false;
    if (!wanted.empty()) {
        if (!thread.awaited_lock.empty()) return true;
        thread.awaited_lock = address;
        thread.lock_type = lock_type(wanted);
        thread.awaited_thread = bounded(before(after_any(wanted, {"owned by \"", "Owned by: \""}), "\""));
    } else if (has(line, "waiting on ")) {
        signs_.released_lock = address;
    } else if (!after_any(line, {" locked ", "entered lock: ", "- <0x"}).empty()) {
        // A monitor that the thread waits on is listed as locked, although it has let go of it.
        const bool held = address != signs_.released_lock && address != thread.awaited_lock;
        if (held && thread.held_locks.size() < kMaxStackItems) thread.held_locks.push_back(address);
    } else {
        return false;
    }
    return true;
}

void DumpReader::begin_thread(std::string_view name, std::string_view id, std::uint64_t number) {
    end_thread();
    const std::hash<std::string_view> hash;
    const std::size_t identity = hash(name) * 31 + hash(id);
    // Without an id, two threads of one dump may have the same name.
    const bool again = id.size() > 1 && identities_.contains(identity);
    if (again || number > last_line_ + kMaxGapInDump) flush();
    if (identities_.size() < kMaxThreads) identities_.insert(identity);
    current_ = {std::string(bounded(name)), number};
    signs_ = {};
    last_line_ = number;
}

void DumpReader::end_thread() {
    if (!current_) return;
    DumpedThread thread = std::move(*current_);
    current_.reset();
    if (thread.stack.empty() && thread.class_wait == ClassWait::No) return;
    ++thread_count_;

    if (thread.class_wait == ClassWait::No) {
        const Frame& top = thread.stack.frames().front();
        const bool looks_busy = thread.state == State::Runnable || thread.state == State::Unknown;
        if (is_parked(top)) {
            if (looks_busy) thread.state = State::Waiting;
        } else if (signs_.in_object_wait && looks_busy) {
            thread.class_wait = ClassWait::Yes;  // all that HotSpot shows of it before release 14
        } else if (!signs_.shows_class_waits && looks_busy && thread.awaited_lock.empty() && can_trigger_class(top)) {
            thread.class_wait = ClassWait::Possible;
        }
    }
    // A lambda's body is a static method of its host.
    if (thread.class_wait != ClassWait::No && thread.awaited_class.empty() && !thread.stack.empty() &&
        thread.stack.frames().front().is_lambda_class()) {
        thread.awaited_class = thread.stack.frames().front().host_class();
    }

    const bool holds = !thread.stack.initializers().empty() || !thread.held_locks.empty();
    if (!holds && thread.class_wait == ClassWait::No) return;
    if ((holds ? threads_.size() - mere_waiters_ : mere_waiters_) >= kMaxThreads) {
        truncated_ = true;
        return;
    }
    if (!holds) ++mere_waiters_;
    threads_.push_back(std::move(thread));
}

void DumpReader::flush() {
    end_thread();
    if (!threads_.empty()) sink_(threads_);
    threads_.clear();
    identities_.clear();
    mere_waiters_ = 0;
}

}  // namespace clinit::analyzer::triage
