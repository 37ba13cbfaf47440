#pragma once

#include <deque>
#include <mutex>

#include "graph/link/loader.hpp"

namespace clinit::graph {

/// What an invokedynamic instruction does, for the bootstrap methods that compilers use.
struct CallSite {
    enum class Kind : std::uint8_t { Lambda, Concatenation, RecordMethod, TypeSwitch, Groovy, Other };

    Kind kind = Kind::Other;
    const Method* signature = nullptr;  ///< a static method with the site's name and descriptor
    classfile::DynamicRef source;
    const Class* caller = nullptr;
    // For a lambda:
    const Class* interface = nullptr;
    classfile::HandleKind handle = classfile::HandleKind::InvokeStatic;
    const Method* target = nullptr;
};

/// Resolves symbolic references (JVMS 5.4.3) and selects methods (5.4.6). What cannot be resolved gives a member whose
/// `presence` says so. Members that take a constant pool index throw ReadError. May be used from any thread.
class Linker {
public:
    explicit Linker(const Loader& loader) : loader_(loader) {}

    const Loader& loader() const { return loader_; }

    const Class& class_at(const Class& from, std::size_t index) const {
        const auto* known = cached<Class>(from, index, classfile::Tag::Class);
        return known != nullptr ? *known : resolve_class(from, index);
    }
    const Field& field_at(const Class& from, std::size_t index) const {
        const auto* known = cached<Field>(from, index, classfile::Tag::Field);
        return known != nullptr ? *known : resolve_field(from, index);
    }
    const Method& method_at(const Class& from, std::size_t index, bool is_static) const;
    const CallSite& call_site_at(const Class& from, std::size_t index) const;

    /// Throws ReadError if its descriptor is malformed.
    const Method& method(const Class& cls, const classfile::Member& member) const;
    const Method* declared_method(const Class& cls, std::string_view name, std::string_view descriptor) const;
    const Method* find_method(const Class& cls, std::string_view name, std::string_view descriptor) const;
    static const Field* find_field(const Class& cls, std::string_view name, std::string_view descriptor);
    /// The method that runs for an object of exactly this class; null if it may be in a class that we cannot see.
    const Method* select(const Class& receiver, const Method& resolved) const;

private:
    template <typename T>
    static const T* cached(const Class& from, std::size_t index, classfile::Tag tag) {
        const auto* table = from.resolved.get();
        if (table == nullptr || from.file->tag(index) != tag) return nullptr;
        return static_cast<const T*>((*table)[index].load(std::memory_order_acquire));
    }
    template <typename T>
    static const T& remember(const Class& from, std::size_t index, const T& target);

    const Class& resolve_class(const Class& from, std::size_t index) const;
    const Field& resolve_field(const Class& from, std::size_t index) const;
    const Method& undeclared_method(const Class& owner, const classfile::MemberRef& ref, bool is_static,
                                    Presence presence) const;
    const Method* find_in_interfaces(const Class& cls, std::string_view name, std::string_view descriptor) const;

    const Loader& loader_;
    mutable std::mutex mutex_;
    mutable std::deque<Method> undeclared_methods_;
    mutable std::deque<Field> undeclared_fields_;
    mutable std::deque<CallSite> call_sites_;
};

}  // namespace clinit::graph
