#include "classfile/class_file.hpp"

#include <bit>

#include "classfile/descriptor.hpp"
#include "classfile/source_line.hpp"
#include "tests/classfile/class_builder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/java.hpp"

namespace clinit::classfile {
namespace {

using namespace tests;
using Names = std::vector<std::string_view>;

ClassFile parse(const std::string& bytes) { return ClassFile(Bytes(bytes)); }

std::size_t index_of(const std::string& bytes) {
    return static_cast<std::uint8_t>(bytes[0]) * 256U + static_cast<std::uint8_t>(bytes[1]);
}

}  // namespace

TEST_CASE("A class from javac is described as its source declares it", "[class-file]") {
    const Workspace workspace;
    const Files classes = read_folder(compile_java(workspace, "classes", {{"p/Outer.java", R"(package p;
        public class Outer {
            private static final class Inner extends Thread implements Cloneable, java.io.Serializable {
                static final long LIMIT = -5L;
                static Object made = new Object() {};
                void risky() throws java.io.IOException, InterruptedException {}
            }
        })"}}));
    const ClassFile inner = parse(classes.at("p/Outer$Inner.class"));
    CHECK(inner.name() == "p/Outer$Inner");
    CHECK(inner.super_name() == "java/lang/Thread");
    CHECK(inner.interface_names() == Names{"java/lang/Cloneable", "java/io/Serializable"});
    CHECK(inner.source_file() == "Outer.java");
    CHECK(inner.nesting().value().simple_name == "Inner");
    CHECK(inner.nesting().value().flags == (access::kPrivate | access::kStatic | access::kFinal));
    REQUIRE(inner.fields().size() == 2);
    CHECK(inner.number(inner.constant_value(inner.fields()[0])) == -5);
    CHECK(inner.constant_value(inner.fields()[1]) == 0);
    REQUIRE(inner.methods().size() == 3);
    CHECK(inner.declared_exceptions(inner.methods()[1]) ==
          Names{"java/io/IOException", "java/lang/InterruptedException"});
    REQUIRE(inner.initializer() == &inner.methods()[2]);
    CHECK(source_line(inner, *inner.initializer(), 0) == 5);

    const ClassFile outer = parse(classes.at("p/Outer.class"));
    CHECK(outer.initializer() == nullptr);
    CHECK_FALSE(outer.nesting());
    CHECK(parse(classes.at("p/Outer$Inner$1.class")).nesting().value().anonymous);
}

TEST_CASE("Every kind of constant is read, and only as what it is", "[class-file]") {
    ClassBuilder builder("A");
    const std::string integer = builder.constant(Tag::Integer, u4(0xFFFFFFFE));
    const std::string wide = builder.constant(Tag::Double, u4(0x3FF80000) + u4(0));
    const std::string real = builder.constant(Tag::Float, u4(0x40200000));
    const std::string method = builder.member(Tag::InterfaceMethod, "B", "make", "()I");
    const std::string handle = builder.constant(Tag::MethodHandle, u1({6}) + method);
    const std::string dynamic = builder.constant(Tag::Dynamic, u2(1) + builder.name_and_type("value", "I"));
    const std::string beyond = builder.constant(Tag::InvokeDynamic, u2(2) + builder.name_and_type("run", "()V"));
    std::map<Tag, std::string> texts;
    for (const Tag tag : {Tag::String, Tag::MethodType, Tag::Module, Tag::Package})
        texts[tag] = builder.constant(tag, builder.utf8("text"));
    builder.attribute("BootstrapMethods", u2(2) + handle + u2(1) + real + handle + u2(1) + integer);
    const ClassFile file = parse(builder.bytes());

    CHECK(file.number(index_of(integer)) == -2);
    CHECK(std::bit_cast<double>(file.number(index_of(wide))) == 1.5);
    CHECK(file.tag(index_of(wide) + 1) == Tag::None);
    CHECK(file.number(index_of(real)) == 0x40200000);
    CHECK(file.handle(index_of(handle)).kind == HandleKind::InvokeStatic);
    const DynamicRef constant = file.dynamic(index_of(dynamic));
    CHECK(Names{constant.name, constant.descriptor, constant.bootstrap.owner, constant.bootstrap.name} ==
          Names{"value", "I", "B", "make"});
    CHECK(constant.arguments.at(0) == index_of(integer));
    for (const auto& [tag, index] : texts) CHECK(file.text(index_of(index), tag) == "text");

    CHECK_THROWS_AS(file.dynamic(index_of(beyond)), ReadError);
    CHECK_THROWS_AS(file.utf8(index_of(integer)), ReadError);
    CHECK_THROWS_AS(file.member_ref(index_of(handle)), ReadError);
    CHECK_THROWS_AS(file.class_name(0), ReadError);
    CHECK_THROWS_AS(file.number(file.constant_count()), ReadError);
}

TEST_CASE("A malformed class is refused with its cause", "[class-file]") {
    const std::string whole = marked_class("A");
    for (std::size_t length = 0; length < whole.size(); ++length)
        REQUIRE_THROWS_AS(parse(whole.substr(0, length)), ReadError);
    CHECK_THROWS_WITH(parse("PK" + whole), "not a class file: it does not start with CAFEBABE");
    CHECK_THROWS_WITH(parse(whole + '\0'), "extra bytes at the end of the class file");
    CHECK_THROWS_WITH(parse(std::string(whole).replace(10, 1, "\2")), "constant 1 has the unknown tag 2");
}

TEST_CASE("A method descriptor is split into its types", "[class-file]") {
    Names parameters;
    const auto add = [&](std::string_view parameter) { parameters.push_back(parameter); };
    CHECK(for_each_parameter("(J[[La/L;Z)[I", add) == "[I");
    CHECK(parameters == Names{"J", "[[La/L;", "Z"});
    for (const char* malformed : {"", "I", "(I", "()", "(La)V", "([["})
        CHECK_THROWS_AS(for_each_parameter(malformed, add), ReadError);
}

}  // namespace clinit::classfile
