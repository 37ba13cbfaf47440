#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "classfile/class_file.hpp"

namespace clinit::classfile {

/// The JVM's opcodes, with those that differ only in type or operand width folded together.
enum class Op : std::uint8_t {
    Invalid,  ///< stands after the last instruction if control could run off the end
    Nop,
    Null,
    Constant,  ///< operand: the value, a small integer whatever the type
    LoadConstant,
    Load,
    Store,
    Increment,  ///< extra: the amount
    ArrayLoad,
    ArrayStore,
    Pop,        ///< variant: the number of slots
    Duplicate,  ///< variant: the number of slots; extra: how many slots the copy goes beneath
    Swap,
    Arithmetic,  ///< variant: an Arithmetic
    Convert,     ///< variant: the type to convert to
    Compare,     ///< extra: the result for NaN
    IfZero,      ///< variant: a Relation, as for the next three
    IfCompare,
    IfSame,
    IfNull,
    Goto,
    Jsr,
    Ret,
    Switch,  ///< operand: an index into Code::switches
    Return,
    GetStatic,
    PutStatic,
    GetField,
    PutField,
    InvokeVirtual,
    InvokeSpecial,
    InvokeStatic,
    InvokeInterface,
    InvokeDynamic,
    New,
    NewArray,  ///< of a primitive type, or of the class in the operand; extra: dimensions, for multianewarray only
    ArrayLength,
    Throw,
    CheckCast,
    InstanceOf,
    MonitorEnter,
    MonitorExit,
};

enum class Arithmetic : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor
};
enum class Relation : std::uint8_t { Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual };

struct Instruction {
    Op op = Op::Invalid;
    std::uint8_t opcode = 0;  ///< as in the class file; for `wide`, the opcode that it widens
    char type = 'V';          ///< a descriptor's first letter; 'L' for any reference
    std::uint8_t variant = 0;
    std::uint16_t offset = 0;  ///< in the bytecode
    std::int16_t extra = 0;
    std::int32_t operand = 0;  ///< a local, a constant pool index, or a branch target as an instruction index
};

struct Switch {
    struct Case {
        std::int32_t key;
        std::uint32_t target;
    };
    std::vector<Case> cases;
    std::uint32_t otherwise = 0;
};

/// Positions are instruction indices.
struct Handler {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t target;
    std::uint16_t catch_type;  ///< 0 for any
};

/// A method's bytecode, decoded. Every branch lands on an instruction and every local exists.
struct Code {
    std::vector<Instruction> instructions;
    std::vector<Switch> switches;
    std::vector<Handler> handlers;
    std::span<const std::uint8_t> attributes;  ///< for ClassFile::find_attribute
    std::uint16_t max_stack = 0;
    std::uint16_t max_locals = 0;
};

/// Nothing for an abstract or native method. Throws ReadError.
std::optional<Code> decode(const ClassFile& file, const Member& method);

/// Empty if the method has no code.
std::span<const std::uint8_t> bytecode_of(const ClassFile& file, const Member& method);

/// The Code attribute's own attribute table; empty if the method has no code.
std::span<const std::uint8_t> code_attributes(const ClassFile& file, const Member& method);

/// The stack slots that a value of this type takes.
constexpr int slots_of(char type) { return type == 'V' ? 0 : (type == 'J' || type == 'D' ? 2 : 1); }

/// The slots of an arithmetic instruction's second operand.
constexpr int right_operand_slots(const Instruction& instruction) {
    const auto operation = Arithmetic{instruction.variant};
    if (operation == Arithmetic::Negate) return 0;
    return operation >= Arithmetic::Shl && operation <= Arithmetic::Ushr ? 1 : slots_of(instruction.type);
}

}  // namespace clinit::classfile
