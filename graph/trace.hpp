#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "graph/state/condition.hpp"
#include "graph/state/snapshot.hpp"

namespace clinit::graph {

/// A place in a method, and the call that led there.
struct Site {
    const Method* method = nullptr;
    std::uint32_t caller = 0;  ///< as Event::site
    std::uint16_t offset = 0;
};

/// Why an exception was thrown.
enum class Fault : std::uint8_t {
    Exception,
    MissingClass,
    MissingMember,
    MissingResource,
    EarlyRead,
    Casualty,  ///< another class's initializer failed
};

/// How likely a failure is; later is more.
enum class Likelihood : std::uint8_t {
    Never,
    Remote,       ///< it takes a bad override, or a condition that is unknown
    Environment,  ///< the environment decides, or the state that the program leaves another class in
    Always,
};

/// A monitor or Lock that other code can reach: a class, or an object of a finished initializer.
struct LockIdentity {
    const Class* cls = nullptr;
    const Object* object = nullptr;

    bool operator==(const LockIdentity&) const = default;
};

/// The lock that a probe is asked about.
struct Watch {
    LockIdentity lock;
    /// After this instruction of the probed method, its calls are followed only while it holds the lock.
    std::uint32_t last_entry = std::numeric_limits<std::uint32_t>::max();
};

/// Something that an initializer does.
struct Event {
    enum class Kind : std::uint8_t {
        Begin,        ///< the initializer of `owner` starts to run
        Need,         ///< `target` must be initialized
        EarlyRead,    ///< of `field`
        StartThread,  ///< by calling `api`, as for the next two
        Block,
        Leak,
        WorkerNeed,  ///< `owner` waits in `api`, at `origin`, for a thread that needs `target`, which is being
                     ///< initialized
        Lock,        ///< takes `lock`
        Failure,     ///< an exception of class `exception` escapes; `target`, `field` or `api` is what it was about
        LostSight,   ///< a call of `api` was not followed
    };

    Kind kind = Kind::Begin;
    Certainty certainty = Certainty::Always;
    bool minor : 1 = false;       ///< an idiom that is used on purpose
    bool as_parent : 1 = false;   ///< a Need for a superclass or superinterface
    bool under_lock : 1 = false;  ///< a Need while a probe holds the lock that it watches
    bool harmless : 1 = false;    ///< an EarlyRead that copes, or of a field that is never assigned after it
    Fault fault = Fault::Exception;
    Likelihood likelihood = Likelihood::Never;
    SourceId detail = 0;           ///< what it does, or what decides a failure
    SourceId subject = 0;          ///< for a Failure: the absent resource, or what a JDK method rejected
    std::uint32_t site = 0;        ///< one more than an index into Trace::sites; 0 outside any method
    std::uint32_t origin = 0;      ///< another site; for a Failure, where the first exception of a chain was thrown
    const Class* owner = nullptr;  ///< the innermost class being initialized; null in a probe's own code
    const Class* target = nullptr;
    const Class* exception = nullptr;
    const Field* field = nullptr;
    const Method* api = nullptr;
    LockIdentity lock;
};

/// What happens when `first` is the first class to be initialized, in order.
///
/// A Need for a class outside `first`'s cycle stands for that class's own trace. The other members of the cycle run
/// inside this one, as they would on a JVM, so their events are here too, with their own `owner`.
struct Trace {
    const Class* first = nullptr;  ///< null for a probe of an ordinary method
    std::vector<Event> events;
    std::vector<Site> sites;
    std::vector<const Class*> unchecked;  ///< needed, and not on a class path that is not known to be whole
    std::optional<Snapshot> snapshot;
    Likelihood failure = Likelihood::Never;
    const Class* failure_type = nullptr;  ///< what the code that needs the class sees
    bool over_budget = false;
    std::uint32_t calls = 0;
    std::uint32_t unresolved_calls = 0;

    /// The calls that lead to a site, outermost first.
    std::vector<Site> path(std::uint32_t site) const {
        std::vector<Site> calls_made;
        for (; site != 0; site = sites[site - 1].caller) calls_made.push_back(sites[site - 1]);
        std::ranges::reverse(calls_made);
        return calls_made;
    }
};

}  // namespace clinit::graph
