#include "graph/lock_holders.hpp"

#include <cstring>

#include "graph/budgets.hpp"

namespace clinit::graph {
namespace {

using classfile::Op;

bool is_locked_by_call(LockIdentity lock) {
    return lock.object != nullptr && (lock.object->type->extends("java/util/concurrent/locks/Lock") ||
                                      lock.object->type->extends("java/util/concurrent/locks/ReadWriteLock"));
}

/// False if the field is final, and holds some other object than the lock.
bool may_hold(const Program& program, const Field& field, LockIdentity lock) {
    if (field.presence != Presence::Declared || !field.is(access::kStatic) || !field.is(access::kFinal)) return true;
    const Trace* trace = program.trace(*field.owner);
    if (trace == nullptr) return true;
    const Value& value = trace->snapshot->statics().slots[field.slot];
    return !value.is_object() || value.object == lock.object || value.object->replayed;
}

/// Most synchronized blocks are on `this`, a field or a class literal, which the instructions before them show.
bool may_enter(const Program& program, const Class& cls, const classfile::Member& method,
               std::span<const classfile::Instruction> before, LockIdentity lock) {
    const bool is_static = (method.flags & access::kStatic) != 0;
    const bool is_constructor = cls.file->utf8(method.name) == "<init>";
    const auto drop = [&](Op op) {
        const bool found = !before.empty() && before.back().op == op;
        if (found) before = before.first(before.size() - 1);
        return found;
    };
    // Compilers keep the monitor in a local, for the exit: they duplicate it, or load it again.
    const bool reloads = before.size() > 1 && before.back().op == Op::Load &&
                         before[before.size() - 2].op == Op::Store &&
                         before.back().operand == before[before.size() - 2].operand;
    if (reloads) before = before.first(before.size() - 2);
    if (!reloads && drop(Op::Store) && !drop(Op::Duplicate)) return true;
    // A probe knows the fields of its receiver only if that is the lock, or if it has just set them.
    const bool is_field = !is_constructor && drop(Op::GetField);
    // After a goto, this is only the second side of a conditional.
    if (before.empty() || (before.size() > 1 && before[before.size() - 2].op == Op::Goto)) return true;
    const classfile::Instruction& source = before.back();
    if (source.op == Op::Load && source.operand == 0 && !is_static)
        return lock.object != nullptr && lock.object->type->extends(cls);
    if (is_field) return true;
    if (source.op == Op::GetStatic)
        return may_hold(program, program.platform().linker.field_at(cls, source.operand), lock);
    if (source.op != Op::LoadConstant) return true;
    return lock.cls != nullptr && cls.file->tag(source.operand) == classfile::Tag::Class &&
           cls.file->class_name(source.operand) == lock.cls->name;
}

/// The last instruction at which the method may take the lock, if it may.
std::optional<std::uint32_t> last_entry(const Program& program, const Class& cls, const classfile::Member& member,
                                        LockIdentity lock) {
    const bool is_static = (member.flags & access::kStatic) != 0;
    if ((member.flags & access::kSynchronized) != 0 &&
        (is_static ? lock.cls == &cls : lock.object != nullptr && lock.object->type->extends(cls)))
        return 0;
    const bool by_call = is_locked_by_call(lock);
    constexpr int kMonitorEnter = 0xc2;
    const std::span<const std::uint8_t> bytecode = classfile::bytecode_of(*cls.file, member);
    if (bytecode.empty() || (!by_call && std::memchr(bytecode.data(), kMonitorEnter, bytecode.size()) == nullptr))
        return std::nullopt;
    const std::optional<classfile::Code> code = classfile::decode(*cls.file, member);
    for (std::size_t i = code ? code->instructions.size() : 0; i-- > 0;) {
        const classfile::Instruction& instruction = code->instructions[i];
        const bool is_call = instruction.op == Op::InvokeVirtual || instruction.op == Op::InvokeInterface;
        if (by_call && is_call && cls.file->member_ref(instruction.operand).name.starts_with("lock")) return i;
        if (!by_call && instruction.op == Op::MonitorEnter &&
            may_enter(program, cls, member, std::span(code->instructions).first(i), lock))
            return i;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Holder> possible_holders(const Program& program, LockIdentity lock) {
    const Loader& loader = program.platform().loader;
    const Class& home = lock.cls != nullptr ? *lock.cls : *lock.object->home->owner;
    if (!home.on_class_path()) return {};
    std::vector<const Class*> classes{&home};
    for (const Class* type = lock.object != nullptr ? lock.object->type : nullptr;
         type != nullptr && type->on_class_path(); type = type->super) {
        if (type != &home) classes.push_back(type);
    }
    std::vector<classfile::ClassId> users = program.users(home);
    std::erase_if(users, [&](classfile::ClassId id) { return !program.may_hold_lock(id); });
    users.resize(std::min(users.size(), budget::kUserClasses));
    for (const classfile::ClassId id : users) {
        const Class& user = loader.load(id);
        if (user.on_class_path() && user.absent == nullptr && std::ranges::find(classes, &user) == classes.end())
            classes.push_back(&user);
    }
    std::vector<Holder> holders;
    for (const Class* cls : classes) {
        try {
            for (const classfile::Member& member : cls->file->methods()) {
                if (holders.size() == budget::kLockHolders) return holders;
                if (&member == cls->file->initializer()) continue;
                if (const std::optional<std::uint32_t> entry = last_entry(program, *cls, member, lock))
                    holders.push_back({&program.platform().linker.method(*cls, member), {lock, *entry}});
            }
        } catch (const classfile::ReadError& error) {
            loader.report_malformed(*cls, error.what());
        }
    }
    return holders;
}

std::string lock_name(LockIdentity lock) {
    return lock.cls != nullptr ? lock.cls->binary_name() + ".class" : lock.object->home->qualified_name();
}

}  // namespace clinit::graph
