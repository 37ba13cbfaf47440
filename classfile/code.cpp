#include "classfile/code.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/container/small_vector.hpp>
#include <limits>

#include "classfile/cursor.hpp"

namespace clinit::classfile {
namespace {

/// How an opcode's operands are encoded.
enum class Format : std::uint8_t {
    None,
    Byte,
    Short,
    Local,
    Increment,
    NarrowConstant,
    Constant,
    PaddedConstant,
    Branch,
    WideBranch,
    ArrayType,
    Dimensions,
    TableSwitch,
    LookupSwitch,
};

struct Shape {
    Instruction instruction;
    Format format = Format::None;
    std::uint8_t local_slots = 0;  ///< of the local that it reads or writes
};

constexpr std::uint8_t kWide = 0xc4;

/// JVMS chapter 7, in opcode order.
consteval std::array<Shape, 256> opcode_shapes() {
    std::array<Shape, 256> shapes{};
    std::uint8_t next = 0;
    const auto add = [&](Op op, char type = 'V', Format format = Format::None, int variant = 0, int operand = 0,
                         int extra = 0) {
        shapes[next] = {
            {op, next, type, static_cast<std::uint8_t>(variant), 0, static_cast<std::int16_t>(extra), operand}, format};
        if (op == Op::Load || op == Op::Store || op == Op::Increment || op == Op::Ret)
            shapes[next].local_slots = static_cast<std::uint8_t>(slots_of(type));
        ++next;
    };
    const std::string_view stack_types = "IJFDL";
    const auto add_constants = [&](char type, int first, int last) {
        for (int value = first; value <= last; ++value) add(Op::Constant, type, Format::None, 0, value);
    };
    const auto add_accesses = [&](Op local, Op element) {
        for (const char type : stack_types) add(local, type, Format::Local);
        for (int i = 0; i < 20; ++i) add(local, stack_types[i / 4], Format::None, 0, i % 4);
        for (const char type : std::string_view("IJFDLBCS")) add(element, type);
    };
    add(Op::Nop);
    add(Op::Null);
    add_constants('I', -1, 5);
    add_constants('J', 0, 1);
    add_constants('F', 0, 2);
    add_constants('D', 0, 1);
    add(Op::Constant, 'I', Format::Byte);
    add(Op::Constant, 'I', Format::Short);
    add(Op::LoadConstant, 'I', Format::NarrowConstant);
    add(Op::LoadConstant, 'I', Format::Constant);
    add(Op::LoadConstant, 'J', Format::Constant);
    add_accesses(Op::Load, Op::ArrayLoad);
    add_accesses(Op::Store, Op::ArrayStore);
    for (int slots = 1; slots <= 2; ++slots) add(Op::Pop, 'V', Format::None, slots);
    for (int i = 0; i < 6; ++i) add(Op::Duplicate, 'V', Format::None, 1 + (i / 3), 0, i % 3);
    add(Op::Swap);
    for (int i = 0; i < 24; ++i) add(Op::Arithmetic, stack_types[i % 4], Format::None, i / 4);
    for (int i = 0; i < 12; ++i) add(Op::Arithmetic, stack_types[i % 2], Format::None, 6 + (i / 2));
    add(Op::Increment, 'I', Format::Increment);
    const std::string_view conversions = "IJIFIDJIJFJDFIFJFDDIDJDFIBICIS";
    for (std::size_t i = 0; i < conversions.size(); i += 2)
        add(Op::Convert, conversions[i], Format::None, conversions[i + 1]);
    add(Op::Compare, 'J');
    for (int i = 0; i < 4; ++i) add(Op::Compare, "FD"[i / 2], Format::None, 0, 0, i % 2 == 0 ? -1 : 1);
    for (int i = 0; i < 14; ++i)
        add(std::array{Op::IfZero, Op::IfCompare, Op::IfSame}[i / 6], 'V', Format::Branch, i % 6);
    add(Op::Goto, 'V', Format::Branch);
    add(Op::Jsr, 'V', Format::Branch);
    add(Op::Ret, 'I', Format::Local);
    add(Op::Switch, 'V', Format::TableSwitch);
    add(Op::Switch, 'V', Format::LookupSwitch);
    for (const char type : std::string_view("IJFDLV")) add(Op::Return, type);
    for (const Op op : {Op::GetStatic, Op::PutStatic, Op::GetField, Op::PutField, Op::InvokeVirtual, Op::InvokeSpecial,
                        Op::InvokeStatic}) {
        add(op, 'V', Format::Constant);
    }
    add(Op::InvokeInterface, 'V', Format::PaddedConstant);
    add(Op::InvokeDynamic, 'V', Format::PaddedConstant);
    add(Op::New, 'L', Format::Constant);
    add(Op::NewArray, 'V', Format::ArrayType);
    add(Op::NewArray, 'L', Format::Constant);
    add(Op::ArrayLength);
    add(Op::Throw);
    add(Op::CheckCast, 'L', Format::Constant);
    add(Op::InstanceOf, 'L', Format::Constant);
    add(Op::MonitorEnter);
    add(Op::MonitorExit);
    add(Op::Invalid);  // wide is a prefix
    add(Op::NewArray, 'L', Format::Dimensions);
    for (int relation = 0; relation < 2; ++relation) add(Op::IfNull, 'V', Format::Branch, relation);
    add(Op::Goto, 'V', Format::WideBranch);
    add(Op::Jsr, 'V', Format::WideBranch);
    return shapes;
}

constexpr std::array<Shape, 256> kShapes = opcode_shapes();
static_assert(kShapes[0xc9].instruction.op == Op::Jsr && kShapes[kWide].instruction.op == Op::Invalid);

[[noreturn]] void reject(std::uint16_t offset, std::string_view fault) {
    throw ReadError(fmt::format("bytecode offset {}: {}", offset, fault));
}

/// Overflow wraps to an offset that no method has.
std::uint32_t target_of(std::uint16_t offset, std::int32_t distance) {
    return offset + static_cast<std::uint32_t>(distance);
}

/// Returns the rest of the code.
Cursor read_switch(Cursor in, std::uint16_t offset, Format format, Switch& result) {
    in.take((4 - (in.position() % 4)) % 4);
    result.otherwise = target_of(offset, in.s4());
    if (format == Format::TableSwitch) {
        const std::int64_t low = in.s4();
        const std::int64_t high = in.s4();
        for (std::int64_t key = low; key <= high; ++key) {
            result.cases.push_back({static_cast<std::int32_t>(key), target_of(offset, in.s4())});
        }
    } else {
        for (std::uint32_t left = in.u4(); left > 0; --left)
            result.cases.push_back({in.s4(), target_of(offset, in.s4())});
    }
    return in;
}

void read_instruction(Cursor& in, Code& code) {
    const auto offset = static_cast<std::uint16_t>(in.position());
    const std::uint8_t first = in.u1();
    const bool wide = first == kWide;
    const Shape& shape = kShapes[wide ? in.u1() : first];
    const Format format = shape.format;
    Instruction& instruction = code.instructions.emplace_back(shape.instruction);
    instruction.offset = offset;
    if (instruction.op == Op::Invalid || (wide && format != Format::Local && format != Format::Increment)) {
        reject(offset, "unknown opcode");
    }
    const auto signed_byte = [&] { return static_cast<std::int16_t>((in.u1() ^ 0x80) - 0x80); };
    const auto signed_short = [&] { return static_cast<std::int16_t>(in.u2()); };
    switch (format) {
        case Format::None: break;
        case Format::Byte: instruction.operand = signed_byte(); break;
        case Format::Short: instruction.operand = signed_short(); break;
        case Format::Local:
        case Format::Increment:
            instruction.operand = wide ? in.u2() : in.u1();
            if (format == Format::Increment) instruction.extra = wide ? signed_short() : signed_byte();
            break;
        case Format::NarrowConstant: instruction.operand = in.u1(); break;
        case Format::Constant: instruction.operand = in.u2(); break;
        case Format::PaddedConstant: instruction.operand = load_u2(in.take(4).data()); break;
        case Format::Branch:
        case Format::WideBranch:
            instruction.operand =
                static_cast<std::int32_t>(target_of(offset, format == Format::Branch ? signed_short() : in.s4()));
            break;
        case Format::ArrayType: {
            const unsigned type = in.u1() - 4U;
            if (type >= 8) reject(offset, "unknown array type");
            instruction.type = "ZCFDBSIJ"[type];
            break;
        }
        case Format::Dimensions:
            instruction.operand = in.u2();
            instruction.extra = in.u1();
            if (instruction.extra == 0) reject(offset, "an array of no dimensions");
            break;
        case Format::TableSwitch:
        case Format::LookupSwitch:
            instruction.operand = static_cast<std::int32_t>(code.switches.size());
            in = read_switch(in, instruction.offset, format, code.switches.emplace_back());
            break;
    }
    if ((shape.local_slots != 0 ? instruction.operand + shape.local_slots : 0) > code.max_locals)
        reject(offset, "no such local");
}

/// From the start of a Code attribute, past the sizes of the stack and the locals.
std::span<const std::uint8_t> take_bytecode(Cursor& in) {
    in.take(4);
    return in.take(in.u4());
}

bool is_branch(Op op) { return op >= Op::IfZero && op <= Op::Jsr; }

/// Turns byte offsets into instruction indices.
void link_targets(Code& code, std::size_t length) {
    constexpr std::uint16_t kInside = std::numeric_limits<std::uint16_t>::max();
    boost::container::small_vector<std::uint16_t, 1024> indices(length, kInside);
    for (std::size_t i = 0; i < code.instructions.size(); ++i)
        indices[code.instructions[i].offset] = static_cast<std::uint16_t>(i);
    const auto index_of = [&](std::uint32_t offset) -> std::uint32_t {
        if (offset >= length || indices[offset] == kInside)
            throw ReadError(fmt::format("no instruction at offset {}", offset));
        return indices[offset];
    };
    for (Instruction& instruction : code.instructions) {
        if (is_branch(instruction.op)) instruction.operand = static_cast<std::int32_t>(index_of(instruction.operand));
    }
    for (Switch& table : code.switches) {
        table.otherwise = index_of(table.otherwise);
        for (Switch::Case& entry : table.cases) entry.target = index_of(entry.target);
    }
    for (Handler& handler : code.handlers) {
        handler.begin = index_of(handler.begin);
        handler.end = handler.end == length ? code.instructions.size() : index_of(handler.end);
        handler.target = index_of(handler.target);
    }
}

}  // namespace

std::optional<Code> decode(const ClassFile& file, const Member& method) {
    const ClassFile::Attribute attribute = file.attribute(method, "Code");
    if (!attribute) return std::nullopt;
    Cursor header(*attribute);
    Code code;
    code.max_stack = header.u2();
    code.max_locals = header.u2();
    const std::span<const std::uint8_t> bytecode = header.take(header.u4());
    if (bytecode.empty() || bytecode.size() > std::numeric_limits<std::uint16_t>::max()) {
        throw ReadError("a method's code is empty or longer than 65,535 bytes");
    }
    code.instructions.reserve((bytecode.size() / 2) + 2);
    bool has_targets = false;
    for (Cursor in(bytecode); !in.at_end();) {
        read_instruction(in, code);
        has_targets |= is_branch(code.instructions.back().op);
    }
    code.handlers.resize(header.u2());
    for (Handler& handler : code.handlers) handler = {header.u2(), header.u2(), header.u2(), header.u2()};
    code.attributes = header.rest();
    if (has_targets || !code.switches.empty() || !code.handlers.empty()) link_targets(code, bytecode.size());
    // Old compilers leave unreachable instructions at the end, which the old verifier accepts.
    const Instruction last = code.instructions.back();
    if (last.op != Op::Goto && last.op != Op::Throw && (last.op < Op::Ret || last.op > Op::Return)) {
        code.instructions.push_back({.op = Op::Invalid, .offset = last.offset});
    }
    return code;
}

std::span<const std::uint8_t> bytecode_of(const ClassFile& file, const Member& method) {
    const ClassFile::Attribute attribute = file.attribute(method, "Code");
    if (!attribute) return {};
    Cursor in(*attribute);
    return take_bytecode(in);
}

std::span<const std::uint8_t> code_attributes(const ClassFile& file, const Member& method) {
    const ClassFile::Attribute attribute = file.attribute(method, "Code");
    if (!attribute) return {};
    Cursor in(*attribute);
    take_bytecode(in);
    in.take(std::size_t{8} * in.u2());
    return in.rest();
}

}  // namespace clinit::classfile
