#include "classfile/code.hpp"

#include <fmt/core.h>

#include <set>

#include "classfile/jdk.hpp"
#include "classfile/strings.hpp"
#include "tests/classfile/class_builder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace clinit::classfile {
namespace {

using namespace tests;

/// Its attributes dangle.
Code decoded(const std::string& code, const std::string& handlers = "") {
    const ClassFile file(Bytes(ClassBuilder("A").method("m", "()V", code, handlers).bytes()));
    return decode(file, file.methods()[0]).value();
}

std::string typed(char type, std::string_view stem) {
    const std::string_view types = "IJFDLBCSV";
    return std::string(type == 'V' ? "" : std::string_view("ilfdabcs").substr(types.find(type), 1)).append(stem);
}

std::string constant_text(const Instruction& instruction) {
    if (instruction.opcode >= 0x10)
        return fmt::format("{}ipush {}", instruction.opcode == 0x10 ? 'b' : 's', instruction.operand);
    return typed(instruction.type, instruction.operand < 0 ? "const_m1" : fmt::format("const_{}", instruction.operand));
}

/// Spells an instruction as javap does, from what it was decoded to rather than from its opcode. javap's `_w` suffix,
/// the `_` before an implicit local, and what follows a constant's index are left out on both sides.
std::string javap_text(const Code& code, const Instruction& instruction) {
    constexpr std::array kArithmetic = {"add", "sub", "mul",  "div", "rem", "neg",
                                        "shl", "shr", "ushr", "and", "or",  "xor"};
    constexpr std::array kRelations = {"eq", "ne", "lt", "ge", "gt", "le"};
    const auto [op, opcode, type, variant, offset, extra, operand] = instruction;
    const auto with = [&](const std::string& name) { return fmt::format("{} {}", name, instruction.operand); };
    const auto pooled = [&](std::string_view name) { return fmt::format("{} #{}", name, instruction.operand); };
    const auto branch = [&](const std::string& name) {
        return fmt::format("{} {}", name, code.instructions.at(instruction.operand).offset);
    };
    switch (op) {
        case Op::Invalid: return "invalid";
        case Op::Nop: return "nop";
        case Op::Null: return "aconst_null";
        case Op::Constant: return constant_text(instruction);
        case Op::LoadConstant: return pooled(slots_of(type) == 2 ? "ldc2" : "ldc");
        case Op::Load: return with(typed(type, "load"));
        case Op::Store: return with(typed(type, "store"));
        case Op::Increment: return fmt::format("iinc {}, {}", operand, extra);
        case Op::ArrayLoad: return typed(type, "aload");
        case Op::ArrayStore: return typed(type, "astore");
        case Op::Pop: return variant == 2 ? "pop2" : "pop";
        case Op::Duplicate: return (variant == 2 ? "dup2" : "dup") + (extra == 0 ? "" : fmt::format("_x{}", extra));
        case Op::Swap: return "swap";
        case Op::Arithmetic: return typed(type, kArithmetic.at(variant));
        case Op::Convert: return typed(type, "2" + typed(static_cast<char>(variant), ""));
        case Op::Compare: return typed(type, std::array{"cmpl", "cmp", "cmpg"}.at(extra + 1));
        case Op::IfZero: return branch(std::string("if") + kRelations.at(variant));
        case Op::IfCompare: return branch(std::string("if_icmp") + kRelations.at(variant));
        case Op::IfSame: return branch(std::string("if_acmp") + kRelations.at(variant));
        case Op::IfNull: return branch(variant == 0 ? "ifnull" : "ifnonnull");
        case Op::Goto: return branch("goto");
        case Op::Jsr: return branch("jsr");
        case Op::Ret: return with("ret");
        case Op::Switch: return opcode == 0xaa ? "tableswitch {" : "lookupswitch {";
        case Op::Return: return typed(type, "return");
        case Op::GetStatic: return pooled("getstatic");
        case Op::PutStatic: return pooled("putstatic");
        case Op::GetField: return pooled("getfield");
        case Op::PutField: return pooled("putfield");
        case Op::InvokeVirtual: return pooled("invokevirtual");
        case Op::InvokeSpecial: return pooled("invokespecial");
        case Op::InvokeStatic: return pooled("invokestatic");
        case Op::InvokeInterface: return pooled("invokeinterface");
        case Op::InvokeDynamic: return pooled("invokedynamic");
        case Op::New: return pooled("new");
        case Op::NewArray:
            if (type == 'L') return pooled(extra > 0 ? "multianewarray" : "anewarray");
            return fmt::format(
                "newarray {}",
                words("boolean char float double byte short int long").at(std::string_view("ZCFDBSIJ").find(type)));
        case Op::ArrayLength: return "arraylength";
        case Op::Throw: return "athrow";
        case Op::CheckCast: return pooled("checkcast");
        case Op::InstanceOf: return pooled("instanceof");
        case Op::MonitorEnter: return "monitorenter";
        case Op::MonitorExit: return "monitorexit";
    }
    return "";
}

void list_code(const ClassFile& file, std::vector<std::string>& lines) {
    for (const Member& method : file.methods()) {
        const std::optional<Code> code = decode(file, method);
        if (!code) continue;
        for (const Instruction& instruction : code->instructions) {
            lines.push_back(fmt::format("{}: {}", instruction.offset, javap_text(*code, instruction)));
            if (instruction.op != Op::Switch) continue;
            const Switch& table = code->switches.at(instruction.operand);
            for (const Switch::Case& entry : table.cases)
                lines.push_back(fmt::format("{}: {}", entry.key, code->instructions.at(entry.target).offset));
            lines.push_back(fmt::format("default: {}", code->instructions.at(table.otherwise).offset));
        }
    }
}

/// Compares the listing of some class files with javap's, and returns its length.
std::size_t check_against_javap(const Workspace& workspace, const std::vector<std::string>& classes) {
    std::vector<std::string> ours;
    std::string command = "javap -J-XX:TieredStopAtLevel=1 -c -p";
    for (const std::string& bytes : classes) {
        command += " " + workspace.write(fmt::format("{}.class", command.size()), bytes).filename().string();
        list_code(ClassFile(Bytes(bytes)), ours);
    }
    const std::string listing = workspace.run(command + R"( | LC_ALL=C sed -nE '/^ +(-?[0-9]+|default): / {
        s/ *\/\/.*//; s/^ +//; s/ +/ /g; s/_w / /; s/(load|store)_/\1 /; s/(#[0-9]+),.*/\1/; p }')");
    const std::vector<std::string_view> theirs = split(trimmed(listing), "\n");
    for (std::size_t line = 0; line < std::min(ours.size(), theirs.size()); ++line) {
        if (ours[line] != theirs[line])
            FAIL("line " << line << ": " << ours[line] << " against javap's " << theirs[line]);
    }
    CHECK(ours.size() == theirs.size());
    return ours.size();
}

}  // namespace

TEST_CASE("The decoder agrees with javap on a JDK module", "[code]") {
    const Workspace workspace;
    const std::unique_ptr<Jdk> jdk = Jdk::locate({});
    REQUIRE(jdk);
    const std::string home = shell_quoted(jdk->home().string());
    const std::string listing =
        workspace.run(home + "/bin/jimage list --include 'regex:/java.naming/.*/.*[.]class' " + home + "/lib/modules");
    std::vector<std::string> classes;
    for (const std::string_view path : words(listing)) {
        if (path.ends_with(".class")) classes.emplace_back(jdk->read(path).value().text());
    }
    CHECK(check_against_javap(workspace, classes) > 50'000);
}

TEST_CASE("The decoder agrees with javap on every opcode", "[code]") {
    ClassBuilder builder("A");
    builder.attribute(
        "BootstrapMethods",
        u2(1) + builder.constant(Tag::MethodHandle, u1({6}) + builder.member(Tag::Method, "A", "m", "()V")) + u2(0));
    const std::string constant = builder.type("A");
    const std::string call_site = builder.constant(Tag::InvokeDynamic, u2(0) + builder.name_and_type("m", "()V"));
    std::string code;
    const auto add = [&](int first, int last, const std::string& operands = "") {
        for (int opcode = first; opcode <= last; ++opcode) code += static_cast<char>(opcode) + operands;
    };
    const auto padding = [&] { return std::string(3 - (code.size() % 4), '\0'); };
    for (const auto& [first, last] :
         {std::pair(0x00, 0x0f), {0x1a, 0x35}, {0x3b, 0x83}, {0x85, 0x98}, {0xac, 0xb1}, {0xbe, 0xbf}, {0xc2, 0xc3}})
        add(first, last);
    add(0x10, 0x10, u1({0x80}));
    add(0x11, 0x11, u2(0x8000));
    add(0x12, 0x12, constant.substr(1));
    for (const auto& [first, last] : {std::pair(0x13, 0x14), {0xb2, 0xb8}, {0xbb, 0xbb}, {0xbd, 0xbd}, {0xc0, 0xc1}})
        add(first, last, constant);
    for (const int local : {0x15, 0x16, 0x17, 0x18, 0x19, 0x36, 0x37, 0x38, 0x39, 0x3a, 0xa9})
        code += u1({local, 200, 0xc4, local}) + u2(290);
    code += u1({0x84, 200, 0xff, 0xc4, 0x84}) + u2(290) + u2(0x8001);
    add(0x99, 0xa8, u2(3));
    add(0xc6, 0xc7, u2(0xfffd));
    add(0xc8, 0xc9, u4(5));
    add(0xaa, 0xaa, padding() + u4(0) + u4(0xffffffff) + u4(0) + u4(-code.size()) + u4(0xfffffffb));
    add(0xab, 0xab, padding() + u4(0) + u4(1) + u4(0x80000000) + u4(-code.size()));
    add(0xb9, 0xb9, constant + u1({1, 0}));
    add(0xba, 0xba, call_site + u2(0));
    for (int type = 4; type <= 11; ++type) add(0xbc, 0xbc, u1({type}));
    add(0xc5, 0xc5, constant + u1({2}));
    code += kReturn;

    check_against_javap(Workspace(), {builder.method("m", "()V", code).bytes()});
    std::set<int> opcodes;
    for (const Instruction& instruction : decoded(code).instructions) opcodes.insert(instruction.opcode);
    CHECK(opcodes.size() == 201);  // all but `wide` itself
}

TEST_CASE("Handlers are given by instruction, and may reach the end of the code", "[code]") {
    const Code code = decoded(u1({0x11, 0, 1, 0x57, 0xb1}), u2(3) + u2(5) + u2(4) + u2(2));
    const Handler handler = code.handlers.at(0);
    CHECK(std::array{handler.begin, handler.end, handler.target} == std::array{1U, 3U, 2U});
    CHECK(handler.catch_type == 2);
}

TEST_CASE("Code that could run off its end gets an invalid instruction there", "[code]") {
    CHECK(decoded(u1({0x00})).instructions.back().op == Op::Invalid);
}

TEST_CASE("Malformed bytecode is refused", "[code]") {
    CHECK_THROWS_WITH(decoded(u1({0x00, 0xca})), "bytecode offset 1: unknown opcode");
    CHECK_THROWS_WITH(decoded(u1({0xc4, 0xb1})), "bytecode offset 0: unknown opcode");
    CHECK_THROWS_WITH(decoded(u1({0xc4, 0x16}) + u2(299)), "bytecode offset 0: no such local");
    CHECK_THROWS_WITH(decoded(u1({0xbc, 3})), "bytecode offset 0: unknown array type");
    CHECK_THROWS_WITH(decoded(u1({0xa7, 0, 1})), "no instruction at offset 1");
    CHECK_THROWS_WITH(decoded({kReturn}, u2(0) + u2(1) + u2(1) + u2(0)), "no instruction at offset 1");
    CHECK_THROWS_AS(decoded(u1({0xa7, 0xff, 0xff})), ReadError);
    CHECK_THROWS_AS(decoded(u1({0x11, 0})), ReadError);
    CHECK_THROWS_AS(decoded(u1({0xaa, 0, 0, 0}) + u4(0) + u4(0x80000000) + u4(0x7fffffff)), ReadError);
    CHECK_THROWS_AS(decoded(""), ReadError);
}

}  // namespace clinit::classfile
