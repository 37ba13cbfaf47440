#include "analyzer/rules/catalog.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "analyzer/embedded.hpp"
#include "analyzer/rules/rule.hpp"

namespace clinit::analyzer {
namespace {

using enum config::Level;

constexpr auto kRules = std::to_array<RuleInfo>({
    {"cycle-deadlock", Error, "Two threads can deadlock initializing classes that need each other",
     check_cycle_deadlock},
    {"wait-deadlock", Error, "An initializer waits for a thread that needs its class", check_wait_deadlock},
    {"lock-deadlock", Warning, "An initializer takes a lock that other code holds while it triggers the class",
     check_lock_deadlock},
    {"self-instantiation", Error, "An initializer creates its own class, which reads a field that is not set yet",
     check_self_instantiation},
    {"early-read", Error, "A static field is read before its initializer assigns it", check_early_read},
    {"thread-start", Warning, "An initializer starts a thread", check_thread_start},
    {"blocking-io", Warning, "An initializer waits on the network, a file, a process or a timer", check_blocking_io},
    {"init-throws", Error, "An exception escapes an initializer and leaves the class unusable", check_init_throws},
    {"missing-class", Error, "An initializer needs a class that is not on the class path", check_missing_class},
    {"missing-member", Error, "An initializer needs a field or method that its class does not have",
     check_missing_member},
    {"missing-resource", Error, "An initializer needs a resource that is not on the class path",
     check_missing_resource},
    {"loader-leak", Note, "An initializer pins its class loader from outside", check_loader_leak},
    {"duplicate-class", Note, "A class with static state is defined twice", check_duplicate_class},
});

}  // namespace

std::string_view RuleInfo::page() const { return embedded_file("docs/rules/" + std::string(name) + ".md"); }

std::span<const RuleInfo> rule_catalog() { return kRules; }

const RuleInfo* find_rule(std::string_view name) {
    const auto found = std::ranges::find(kRules, name, &RuleInfo::name);
    return found == kRules.end() ? nullptr : &*found;
}

}  // namespace clinit::analyzer
