#include "analyzer/rules/catalog.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "analyzer/embedded.hpp"

namespace clinit::analyzer {
namespace {

using enum config::Level;

constexpr auto kRules = std::to_array<RuleInfo>({
    {"cycle-deadlock", Error, "Two threads can deadlock initializing classes that need each other"},
    {"wait-deadlock", Error, "An initializer waits for a thread that needs its class"},
    {"lock-deadlock", Warning, "An initializer takes a lock that other code holds while it triggers the class"},
    {"self-instantiation", Error, "An initializer creates its own class, which reads a field that is not set yet"},
    {"early-read", Error, "A static field is read before its initializer assigns it"},
    {"thread-start", Warning, "An initializer starts a thread"},
    {"blocking-io", Warning, "An initializer waits on the network, a file, a process or a timer"},
    {"init-throws", Error, "An exception escapes an initializer and leaves the class unusable"},
    {"missing-class", Error, "An initializer needs a class that is not on the class path"},
    {"missing-member", Error, "An initializer needs a field or method that its class does not have"},
    {"missing-resource", Error, "An initializer needs a resource that is not on the class path"},
    {"loader-leak", Note, "An initializer pins its class loader from outside"},
    {"duplicate-class", Note, "A class with static state is defined twice"},
});

}  // namespace

std::string_view RuleInfo::page() const { return embedded_file("docs/rules/" + std::string(name) + ".md"); }

std::span<const RuleInfo> rule_catalog() { return kRules; }

const RuleInfo* find_rule(std::string_view name) {
    const auto found = std::ranges::find(kRules, name, &RuleInfo::name);
    return found == kRules.end() ? nullptr : &*found;
}

}  // namespace clinit::analyzer
