#include "tests/classfile/class_builder.hpp"

namespace clinit::tests {

using classfile::Tag;

namespace {
constexpr std::size_t kPublicStatic = classfile::access::kPublic | classfile::access::kStatic;
}

std::string u1(std::initializer_list<int> bytes) { return {bytes.begin(), bytes.end()}; }
std::string u2(std::size_t value) { return {static_cast<char>(value >> 8U), static_cast<char>(value)}; }
std::string u4(std::size_t value) { return u2(value >> 16U) + u2(value); }

ClassBuilder::ClassBuilder(std::string_view name, std::string_view super) {
    names_ = type(name);
    names_ += type(super);
}

std::string ClassBuilder::constant(Tag tag, const std::string& content) {
    const auto [place, is_new] = indices_.try_emplace(static_cast<char>(tag) + content, u2(next_index_));
    if (is_new) {
        constants_ += place->first;
        next_index_ += tag == Tag::Long || tag == Tag::Double ? 2 : 1;
    }
    return place->second;
}

std::string ClassBuilder::utf8(std::string_view text) { return constant(Tag::Utf8, u2(text.size()).append(text)); }

std::string ClassBuilder::type(std::string_view name) { return constant(Tag::Class, utf8(name)); }

std::string ClassBuilder::name_and_type(std::string_view name, std::string_view descriptor) {
    return constant(Tag::NameAndType, utf8(name) + utf8(descriptor));
}

std::string ClassBuilder::member(Tag tag, std::string_view owner, std::string_view name, std::string_view descriptor) {
    return constant(tag, type(owner) + name_and_type(name, descriptor));
}

std::string ClassBuilder::get_static(std::string_view owner, std::string_view name, std::string_view descriptor) {
    return '\xb2' + member(Tag::Field, owner, name, descriptor);
}

std::string ClassBuilder::put_static(std::string_view owner, std::string_view name, std::string_view descriptor) {
    return '\xb3' + member(Tag::Field, owner, name, descriptor);
}

std::string ClassBuilder::invoke_static(std::string_view owner, std::string_view name, std::string_view descriptor) {
    return '\xb8' + member(Tag::Method, owner, name, descriptor);
}

std::string ClassBuilder::sleep() { return '\x0a' + invoke_static("java/lang/Thread", "sleep", "(J)V"); }

ClassBuilder& ClassBuilder::field(std::string_view name, std::string_view descriptor) {
    fields_ += u2(kPublicStatic) + utf8(name) + utf8(descriptor) + u2(0);
    ++field_count_;
    return *this;
}

ClassBuilder& ClassBuilder::method(std::string_view name, std::string_view descriptor, const std::string& code,
                                   const std::string& handlers) {
    const std::string body = u2(4) + u2(300) + u4(code.size()) + code + u2(handlers.size() / 8) + handlers + u2(0);
    methods_ += u2(kPublicStatic) + utf8(name) + utf8(descriptor) + u2(1) + utf8("Code") + u4(body.size()) + body;
    ++method_count_;
    return *this;
}

ClassBuilder& ClassBuilder::attribute(std::string_view name, const std::string& content) {
    attributes_ += utf8(name) + u4(content.size()) + content;
    ++attribute_count_;
    return *this;
}

ClassBuilder& ClassBuilder::version(std::uint16_t major) {
    major_ = major;
    return *this;
}

std::string ClassBuilder::bytes() const {
    return u4(0xCAFEBABE) + u4(major_) + u2(next_index_) + constants_ + u2(classfile::access::kPublic) + names_ +
           u2(0) + u2(field_count_) + fields_ + u2(method_count_) + methods_ + u2(attribute_count_) + attributes_;
}

std::string marked_class(std::string_view name, std::string_view mark) {
    ClassBuilder builder(name);
    std::string code = builder.get_static("java/lang/System", "out", "Ljava/io/PrintStream;");
    code += '\x13' + builder.constant(Tag::String, builder.utf8(mark));
    code += '\xb6' + builder.member(Tag::Method, "java/io/PrintStream", "print", "(Ljava/lang/String;)V");
    return builder.method("main", "([Ljava/lang/String;)V", code + kReturn)
        .attribute("SourceFile", builder.utf8(mark))
        .bytes();
}

std::string mark_of(classfile::Bytes bytes) {
    return std::string(classfile::ClassFile(std::move(bytes)).source_file());
}

}  // namespace clinit::tests
