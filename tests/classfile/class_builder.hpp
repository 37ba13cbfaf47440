#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "classfile/class_file.hpp"

namespace clinit::tests {

std::string u1(std::initializer_list<int> bytes);
/// Big-endian.
std::string u2(std::size_t value);
std::string u4(std::size_t value);

/// Writes class files that javac would not, or not fast enough. Version 49 needs no stack maps.
class ClassBuilder {
public:
    explicit ClassBuilder(std::string_view name, std::string_view super = "java/lang/Object");

    // Each of these returns the two bytes of a constant pool index.
    std::string constant(classfile::Tag tag, const std::string& content);
    std::string utf8(std::string_view text);
    std::string type(std::string_view name);
    std::string name_and_type(std::string_view name, std::string_view descriptor);
    std::string member(classfile::Tag tag, std::string_view owner, std::string_view name, std::string_view descriptor);

    // These return instructions.
    std::string get_static(std::string_view owner, std::string_view name, std::string_view descriptor);
    std::string put_static(std::string_view owner, std::string_view name, std::string_view descriptor);
    std::string invoke_static(std::string_view owner, std::string_view name, std::string_view descriptor);
    std::string sleep();

    /// Members are public and static. A method has 4 stack slots and 300 locals; `handlers` is 8 bytes for each.
    ClassBuilder& field(std::string_view name, std::string_view descriptor);
    ClassBuilder& method(std::string_view name, std::string_view descriptor, const std::string& code,
                         const std::string& handlers = "");
    ClassBuilder& attribute(std::string_view name, const std::string& content);
    ClassBuilder& version(std::uint16_t major);

    std::string bytes() const;

private:
    std::map<std::string, std::string> indices_;
    std::string constants_;
    std::size_t next_index_ = 1;
    std::string names_;
    std::string fields_;
    std::string methods_;
    std::string attributes_;
    std::size_t field_count_ = 0;
    std::size_t method_count_ = 0;
    std::size_t attribute_count_ = 0;
    std::uint16_t major_ = 49;
};

inline constexpr char kReturn = '\xb1';

/// A class whose main method prints `mark`, which tells it from other definitions of its name.
std::string marked_class(std::string_view name, std::string_view mark = "");
/// The mark of such a class.
std::string mark_of(classfile::Bytes bytes);

}  // namespace clinit::tests
