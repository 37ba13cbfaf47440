#include "classfile/stack_map.hpp"

#include "classfile/cursor.hpp"
#include "classfile/descriptor.hpp"

namespace clinit::classfile {
namespace {

/// A long or double is one entry in a stack map and two slots in a frame.
struct Entry {
    std::string_view type;
    int slots = 1;
};

/// Frames repeat their locals, so a small table can describe very many slots.
constexpr std::size_t kMaxSlots = 4'000'000;

std::vector<std::string_view> spread(const std::vector<Entry>& entries) {
    std::vector<std::string_view> slots;
    for (const Entry& entry : entries) slots.insert(slots.end(), entry.slots, entry.type);
    return slots;
}

std::vector<Entry> parameters(const ClassFile& file, const Member& method) {
    std::vector<Entry> entries;
    if ((method.flags & access::kStatic) == 0) entries.push_back({file.name()});
    for_each_parameter(file.utf8(method.descriptor), [&](std::string_view parameter) {
        entries.push_back({reference_type(parameter), slots_of(type_letter(parameter))});
    });
    return entries;
}

void read_entries(const ClassFile& file, Cursor& in, unsigned count, std::vector<Entry>& entries) {
    enum : std::uint8_t { kDouble = 3, kLong = 4, kUninitializedThis = 6, kObject = 7, kUninitialized = 8 };
    for (; count > 0; --count) {
        const std::uint8_t tag = in.u1();
        Entry& entry = entries.emplace_back(Entry{{}, tag == kDouble || tag == kLong ? 2 : 1});
        if (tag == kUninitializedThis) entry.type = file.name();
        if (tag == kObject) entry.type = file.class_name(in.u2());
        if (tag == kUninitialized) in.u2();
    }
}

}  // namespace

TypeFrame entry_frame(const ClassFile& file, const Member& method) { return {spread(parameters(file, method)), {}}; }

std::map<std::uint32_t, TypeFrame> read_stack_map(const ClassFile& file, const Member& method, const Code& code) {
    enum : std::uint8_t { kOneItem = 64, kReserved = 128, kOneItemExtended = 247, kSameExtended = 251, kFull = 255 };
    std::map<std::uint32_t, TypeFrame> frames;
    const ClassFile::Attribute table = file.find_attribute(code.attributes, "StackMapTable");
    if (!table) return frames;
    Cursor in(*table);
    std::vector<Entry> locals = parameters(file, method);
    std::uint32_t next_offset = 0;
    std::size_t slots = 0;
    for (unsigned left = in.u2(); left > 0 && slots < kMaxSlots; --left) {
        const std::uint8_t kind = in.u1();
        const std::uint32_t offset = next_offset + (kind < kReserved ? kind % kOneItem : in.u2());
        std::vector<Entry> stack;
        if (kind == kFull) {
            locals.clear();
            read_entries(file, in, in.u2(), locals);
            read_entries(file, in, in.u2(), stack);
        } else if (kind >= kSameExtended) {
            read_entries(file, in, kind - kSameExtended, locals);
        } else if (kind > kOneItemExtended) {
            locals.resize(locals.size() - std::min<std::size_t>(locals.size(), kSameExtended - kind));
        } else if (kind >= kOneItem) {
            read_entries(file, in, 1, stack);
        }
        frames[offset] = {spread(locals), spread(stack)};
        slots += locals.size() + code.max_locals;
        next_offset = offset + 1;
    }
    return frames;
}

}  // namespace clinit::classfile
