#include "graph/link/linker.hpp"

#include "classfile/descriptor.hpp"
#include "classfile/names.hpp"
#include "graph/models/models.hpp"

namespace clinit::graph {
namespace {

using classfile::Tag;

Presence presence_of_unfound(const Class& owner) {
    const bool all_read =
        owner.file && owner.fully_known &&
        std::ranges::all_of(owner.ancestors, [](const Class* ancestor) { return ancestor->file.has_value(); });
    return all_read ? Presence::Absent : Presence::Assumed;
}

/// JVMS 2.9.3: these take any descriptor.
bool has_polymorphic_methods(const Class& cls) {
    return cls.name == "java/lang/invoke/MethodHandle" || cls.name == "java/lang/invoke/VarHandle";
}

/// JVMS 5.4.5, without overriding through an intermediate class.
bool overrides(const Method& candidate, const Method& resolved) {
    if (candidate.is(access::kPrivate | access::kStatic)) return false;
    return resolved.is(access::kPublic | access::kProtected) ||
           classfile::package_of(candidate.owner->name) == classfile::package_of(resolved.owner->name);
}

CallSite::Kind call_site_kind(const classfile::DynamicRef& site) {
    const std::string_view factory = site.bootstrap.owner;
    if (factory == "java/lang/invoke/LambdaMetafactory" && site.arguments.size() >= 3) return CallSite::Kind::Lambda;
    if (factory == "java/lang/invoke/StringConcatFactory") return CallSite::Kind::Concatenation;
    if (factory == "java/lang/runtime/ObjectMethods") return CallSite::Kind::RecordMethod;
    if (factory == "java/lang/runtime/SwitchBootstraps") return CallSite::Kind::TypeSwitch;
    if (factory.ends_with("/IndyInterface")) return CallSite::Kind::Groovy;
    return CallSite::Kind::Other;
}

}  // namespace

template <typename T>
const T& Linker::remember(const Class& from, std::size_t index, const T& target) {
    const ResolvedPage& page =
        from.resolved[index / ResolvedPage::kSize].get([] { return std::make_unique<ResolvedPage>(); });
    const void* earlier = nullptr;
    const void* const entry = reinterpret_cast<const char*>(&target) + kKind<T>;
    page.targets[index % ResolvedPage::kSize].compare_exchange_strong(earlier, entry, std::memory_order_acq_rel);
    return *cached<T>(from, index);
}

const Class& Linker::resolve_class(const Class& from, std::size_t index) const {
    const std::string_view name = from.file->class_name(index);
    return remember(from, index, name == from.name ? from : loader_.load(from.loader(), name));
}

const Field& Linker::resolve_field(const Class& from, std::size_t index) const {
    if (from.file->tag(index) != Tag::Field) throw classfile::ReadError("a field instruction does not name a field");
    const classfile::MemberRef ref = from.file->member_ref(index);
    const Class& owner = class_at(from, from.file->owner_index(index));
    const Field* found = owner.absent == nullptr ? find_field(owner, ref.name, ref.descriptor) : nullptr;
    if (found != nullptr) return remember(from, index, *found);
    const std::scoped_lock lock(mutex_);
    return remember(
        from, index,
        undeclared_fields_.emplace_back(Field{&owner, ref.name, ref.descriptor, 0, access::kPublic,
                                              classfile::type_letter(ref.descriptor), presence_of_unfound(owner)}));
}

const Method& Linker::resolve_method(const Class& from, std::size_t index, bool is_static) const {
    const Tag tag = from.file->tag(index);
    if (tag != Tag::Method && tag != Tag::InterfaceMethod)
        throw classfile::ReadError("an invoke instruction does not name a method");
    const classfile::MemberRef ref = from.file->member_ref(index);
    const Class& owner = class_at(from, from.file->owner_index(index));
    const Method* found = owner.absent == nullptr ? find_method(owner, ref.name, ref.descriptor) : nullptr;
    if (found != nullptr) return remember(from, index, *found);
    const Presence presence = has_polymorphic_methods(owner) ? Presence::Assumed : presence_of_unfound(owner);
    return remember(from, index, undeclared_method(owner, ref, is_static, presence));
}

const Method& Linker::undeclared_method(const Class& owner, const classfile::MemberRef& ref, bool is_static,
                                        Presence presence) const {
    const std::scoped_lock lock(mutex_);
    Method& method = undeclared_methods_.emplace_back(owner, ref.name, ref.descriptor,
                                                      access::kPublic | (is_static ? access::kStatic : 0));
    method.presence = presence;
    method.model = Models::find_method(method);
    return method;
}

const CallSite& Linker::call_site_at(const Class& from, std::size_t index) const {
    if (const auto* known = cached<CallSite>(from, index)) return *known;
    if (from.file->tag(index) != Tag::InvokeDynamic)
        throw classfile::ReadError("invokedynamic does not name a call site");
    CallSite site{.source = from.file->dynamic(index), .caller = &from};
    site.kind = call_site_kind(site.source);
    site.signature =
        &undeclared_method(from, {from.name, site.source.name, site.source.descriptor}, true, Presence::Assumed);
    if (site.kind == CallSite::Kind::Lambda) {
        const classfile::HandleRef handle = from.file->handle(site.source.arguments[1]);
        site.interface = &loader_.load_descriptor(from.loader(), site.signature->result_descriptor());
        site.handle = handle.kind;
        site.target = &method_at(from, handle.member, handle.kind == classfile::HandleKind::InvokeStatic);
    }
    const std::scoped_lock lock(mutex_);
    return remember(from, index, call_sites_.emplace_back(std::move(site)));
}

const Method& Linker::method(const Class& cls, const classfile::Member& member) const {
    return cls.methods[&member - cls.file->methods().data()].get([&] {
        auto fresh =
            std::make_unique<Method>(cls, cls.file->utf8(member.name), cls.file->utf8(member.descriptor), member.flags);
        fresh->member = &member;
        fresh->model = Models::find_method(*fresh);
        return fresh;
    });
}

const Method* Linker::declared_method(const Class& cls, std::string_view name, std::string_view descriptor) const {
    const classfile::Member* member = cls.file ? cls.file->find_method(name, descriptor) : nullptr;
    return member != nullptr ? &method(cls, *member) : nullptr;
}

const Method* Linker::find_method(const Class& cls, std::string_view name, std::string_view descriptor) const {
    if (name == "<init>") return declared_method(cls, name, descriptor);
    for (const Class* at = &cls; at != nullptr; at = at->super) {
        if (const Method* found = declared_method(*at, name, descriptor)) return found;
    }
    return find_in_interfaces(cls, name, descriptor);
}

/// The maximally specific method, preferring one with a body.
const Method* Linker::find_in_interfaces(const Class& cls, std::string_view name, std::string_view descriptor) const {
    const Method* best = nullptr;
    for (const Class* ancestor : cls.ancestors) {
        if (!ancestor->is(access::kInterface) || (best != nullptr && best->owner->extends(*ancestor))) continue;
        const Method* found = declared_method(*ancestor, name, descriptor);
        if (found == nullptr || found->is(access::kPrivate | access::kStatic)) continue;
        if (best == nullptr || ancestor->extends(*best->owner) ||
            (best->is(access::kAbstract) && !found->is(access::kAbstract))) {
            best = found;
        }
    }
    return best;
}

const Field* Linker::find_field(const Class& cls, std::string_view name, std::string_view descriptor) {
    const auto declared_in = [&](const Class& at) -> const Field* {
        const auto found = std::ranges::find_if(at.fields, [&](const Field& field) {
            return field.name == name && (descriptor.empty() || field.descriptor == descriptor);
        });
        return found == at.fields.end() ? nullptr : &*found;
    };
    // Depth first: the class, its interfaces in order, then its superclass.
    std::vector<const Class*> pending;
    std::vector<const Class*> seen;
    if (const Field* own = declared_in(cls)) return own;
    for (pending.push_back(&cls); !pending.empty();) {
        const Class* at = pending.back();
        pending.pop_back();
        if (std::ranges::find(seen, at) != seen.end()) continue;
        seen.push_back(at);
        if (const Field* found = declared_in(*at)) return found;
        if (at->super != nullptr) pending.push_back(at->super);
        pending.insert(pending.end(), at->interfaces.rbegin(), at->interfaces.rend());
    }
    return nullptr;
}

const Method* Linker::select(const Class& receiver, const Method& resolved) const {
    if (resolved.is(access::kPrivate)) return &resolved;
    for (const Class* at = &receiver; at != nullptr; at = at->super) {
        if (at == resolved.owner && resolved.presence == Presence::Declared) return &resolved;
        if (at->origin == Class::Origin::Assumed || at->origin == Class::Origin::Absent) return nullptr;
        const Method* found = declared_method(*at, resolved.name, resolved.descriptor);
        if (found != nullptr && overrides(*found, resolved)) return found;
    }
    const Method* inherited = find_in_interfaces(receiver, resolved.name, resolved.descriptor);
    return inherited != nullptr ? inherited : &resolved;
}

}  // namespace clinit::graph
