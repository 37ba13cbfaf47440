#include "graph/lock_holders.hpp"

#include "graph/budgets.hpp"

namespace clinit::graph {
namespace {

using classfile::Op;

bool is_locked_by_call(LockIdentity lock) {
    return lock.object != nullptr && (lock.object->type->extends("java/util/concurrent/locks/Lock") ||
                                      lock.object->type->extends("java/util/concurrent/locks/ReadWriteLock"));
}

/// Most synchronized blocks are on `this` or on a class literal, which the instructions before them show.
bool may_enter(const Class& cls, bool is_static, std::span<const classfile::Instruction> before, LockIdentity lock) {
    if (before.size() < 3 || before.back().op != Op::Store || before[before.size() - 2].op != Op::Duplicate)
        return true;
    const classfile::Instruction& monitor = before[before.size() - 3];
    if (monitor.op == Op::Load && monitor.operand == 0 && !is_static)
        return lock.object != nullptr && lock.object->type->extends(cls);
    if (monitor.op != Op::LoadConstant) return true;
    return lock.cls != nullptr && cls.file->tag(monitor.operand) == classfile::Tag::Class &&
           cls.file->class_name(monitor.operand) == lock.cls->name;
}

bool may_take(const Class& cls, const classfile::Member& member, LockIdentity lock) {
    const bool is_static = (member.flags & access::kStatic) != 0;
    if ((member.flags & access::kSynchronized) != 0 &&
        (is_static ? lock.cls == &cls : lock.object != nullptr && lock.object->type->extends(cls)))
        return true;
    const bool by_call = is_locked_by_call(lock);
    constexpr std::uint8_t kMonitorEnter = 0xc2;
    const std::span<const std::uint8_t> bytes =
        cls.file->attribute(member, "Code").value_or(std::span<const std::uint8_t>());
    if (!by_call && std::ranges::find(bytes, kMonitorEnter) == bytes.end()) return false;
    const std::optional<classfile::Code> code = classfile::decode(*cls.file, member);
    for (std::size_t i = 0; code && i < code->instructions.size(); ++i) {
        const classfile::Instruction& instruction = code->instructions[i];
        const bool is_call = instruction.op == Op::InvokeVirtual || instruction.op == Op::InvokeInterface;
        if (by_call && is_call && cls.file->member_ref(instruction.operand).name.starts_with("lock")) return true;
        if (!by_call && instruction.op == Op::MonitorEnter &&
            may_enter(cls, is_static, std::span(code->instructions).first(i), lock))
            return true;
    }
    return false;
}

}  // namespace

std::vector<const Method*> possible_holders(const Program& program, LockIdentity lock) {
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
    std::vector<const Method*> holders;
    for (const Class* cls : classes) {
        try {
            for (const classfile::Member& member : cls->file->methods()) {
                if (holders.size() == budget::kLockHolders) return holders;
                if (&member != cls->file->initializer() && may_take(*cls, member, lock))
                    holders.push_back(&program.platform().linker.method(*cls, member));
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
