#include "classfile/class_file.hpp"

#include <fmt/core.h>

#include <array>

#include "classfile/cursor.hpp"

namespace clinit::classfile {
namespace {

constexpr std::uint32_t kMagic = 0xCAFEBABE;

/// The bytes that follow each tag; 0 for a tag that does not exist.
constexpr std::array<std::uint8_t, 21> kConstantSizes = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

std::vector<std::uint32_t> read_constant_offsets(Cursor& in) {
    std::vector<std::uint32_t> offsets(in.u2());
    for (std::size_t index = 1; index < offsets.size(); ++index) {
        offsets[index] = in.position();
        const std::uint8_t tag = in.u1();
        if (Tag{tag} == Tag::Utf8) {
            in.take(in.u2());
            continue;
        }
        if (tag >= kConstantSizes.size() || kConstantSizes[tag] == 0) {
            throw ReadError(fmt::format("constant {} has the unknown tag {}", index, tag));
        }
        in.take(kConstantSizes[tag]);
        if (kConstantSizes[tag] == 8) ++index;
    }
    return offsets;
}

void skip_attributes(const ClassFile& file, Cursor& in) {
    for (unsigned left = in.u2(); left > 0; --left) {
        const std::uint8_t* head = in.take(6).data();
        file.utf8(load_u2(head));
        in.take(load_u4(head + 2));
    }
}

void read_members(const ClassFile& file, Cursor& in, std::vector<Member>& members) {
    const unsigned count = in.u2();
    members.reserve(members.size() + count);
    for (unsigned i = 0; i < count; ++i) {
        const std::uint8_t* head = in.take(6).data();
        members.push_back({load_u2(head), load_u2(head + 2), load_u2(head + 4), in.position()});
        skip_attributes(file, in);
    }
}

}  // namespace

ClassFile::ClassFile(Bytes bytes) : bytes_(std::move(bytes)) {
    Cursor in(bytes_.span());
    if (bytes_.size() < 4 || in.u4() != kMagic) throw ReadError("not a class file: it does not start with CAFEBABE");
    in.u2();
    major_version_ = in.u2();
    offsets_ = read_constant_offsets(in);
    flags_ = in.u2();
    name_ = class_name(in.u2());
    if (const std::uint16_t super = in.u2(); super != 0) super_name_ = class_name(super);
    interfaces_ = in.position();
    for (unsigned left = in.u2(); left > 0; --left) class_name(in.u2());
    read_members(*this, in, members_);
    field_count_ = static_cast<std::uint32_t>(members_.size());
    read_members(*this, in, members_);
    attributes_ = in.position();
    skip_attributes(*this, in);
    if (!in.at_end()) throw ReadError("extra bytes at the end of the class file");
    for (std::uint32_t i = 0; i < members_.size(); ++i) {
        const std::string_view descriptor = utf8(members_[i].descriptor);
        if (utf8(members_[i].name) == "<clinit>" && descriptor == "()V" && i >= field_count_) initializer_ = i;
    }
    // The JVM refuses to load a class with a fault in these, so their users need not expect one.
    nesting();
    for (const Member& field : fields()) constant_value(field);
}

void ClassFile::wrong_constant(std::size_t index) {
    throw ReadError(fmt::format("constant {} is missing or of the wrong kind", index));
}

const Member* ClassFile::find_method(std::string_view name, std::string_view descriptor) const {
    for (const Member& method : methods()) {
        if (utf8(method.name) == name && utf8(method.descriptor) == descriptor) return &method;
    }
    return nullptr;
}

const std::uint8_t* ClassFile::member_constant(std::size_t index) const {
    const Tag kind = tag(index);
    return constant(index, kind == Tag::Field || kind == Tag::InterfaceMethod ? kind : Tag::Method);
}

ClassFile::Indices ClassFile::constants(Tag first, Tag last) const {
    Indices indices(offsets_.size(), boost::container::default_init);
    std::size_t count = 0;
    // Tags come in no order that a processor could predict, so this does not branch on them. An index that names no
    // constant has offset 0, where the magic number is no tag.
    for (std::size_t index = 1; index < offsets_.size(); ++index) {
        const Tag found{bytes_.data()[offsets_[index]]};
        indices[count] = static_cast<std::uint16_t>(index);
        count += static_cast<std::size_t>(found >= first) & static_cast<std::size_t>(found <= last);
    }
    indices.resize(count);
    return indices;
}

std::int64_t ClassFile::number(std::size_t index) const {
    const Tag kind = tag(index);
    if (kind == Tag::Long || kind == Tag::Double) {
        const std::uint8_t* at = constant(index, kind);
        return static_cast<std::int64_t>(std::uint64_t{load_u4(at)} << 32U | load_u4(at + 4));
    }
    return static_cast<std::int32_t>(load_u4(constant(index, kind == Tag::Float ? kind : Tag::Integer)));
}

MemberRef ClassFile::member_ref(std::size_t index) const {
    const std::uint8_t* at = member_constant(index);
    const std::uint8_t* name_and_type = constant(load_u2(at + 2), Tag::NameAndType);
    return {class_name(load_u2(at)), utf8(load_u2(name_and_type)), utf8(load_u2(name_and_type + 2))};
}

std::uint16_t ClassFile::owner_index(std::size_t index) const { return load_u2(member_constant(index)); }

std::string_view ClassFile::type_descriptor(std::size_t index) const {
    return utf8(load_u2(constant(index, Tag::NameAndType) + 2));
}

HandleRef ClassFile::handle(std::size_t index) const {
    const std::uint8_t* at = constant(index, Tag::MethodHandle);
    if (at[0] < 1 || HandleKind{at[0]} > HandleKind::InvokeInterface) wrong_constant(index);
    return {HandleKind{at[0]}, load_u2(at + 1)};
}

DynamicRef ClassFile::dynamic(std::size_t index) const {
    const std::uint8_t* at = constant(index, tag(index) == Tag::Dynamic ? Tag::Dynamic : Tag::InvokeDynamic);
    const std::uint8_t* name_and_type = constant(load_u2(at + 2), Tag::NameAndType);
    const Attribute table = attribute("BootstrapMethods");
    if (!table) throw ReadError("a dynamic constant has no BootstrapMethods attribute");
    Cursor in(*table);
    if (load_u2(at) >= in.u2()) wrong_constant(index);
    for (unsigned skipped = load_u2(at); skipped > 0; --skipped) {
        in.u2();
        in.take(std::size_t{2} * in.u2());
    }
    DynamicRef result{
        utf8(load_u2(name_and_type)), utf8(load_u2(name_and_type + 2)), member_ref(handle(in.u2()).member), {}};
    result.arguments.resize(in.u2());
    for (std::uint16_t& argument : result.arguments) argument = in.u2();
    return result;
}

ClassFile::Attribute ClassFile::find_attribute(std::span<const std::uint8_t> table, std::string_view name) const {
    Cursor in(table);
    for (unsigned left = in.u2(); left > 0; --left) {
        const std::uint16_t name_index = in.u2();
        const std::span<const std::uint8_t> content = in.take(in.u4());
        if (utf8(name_index) == name) return content;
    }
    return std::nullopt;
}

std::vector<std::string_view> ClassFile::interface_names() const {
    Cursor in(bytes_.span().subspan(interfaces_));
    std::vector<std::string_view> names(in.u2());
    for (std::string_view& name : names) name = class_name(in.u2());
    return names;
}

std::string_view ClassFile::source_file() const {
    const Attribute found = attribute("SourceFile");
    return found ? utf8(Cursor(*found).u2()) : std::string_view();
}

std::optional<Nesting> ClassFile::nesting() const {
    const Attribute found = attribute("InnerClasses");
    if (!found) return std::nullopt;
    Cursor in(*found);
    for (unsigned left = in.u2(); left > 0; --left) {
        const std::uint8_t* entry = in.take(8).data();
        if (class_name(load_u2(entry)) != name_) continue;
        const std::uint16_t simple_name = load_u2(entry + 4);
        return Nesting{load_u2(entry + 6), simple_name == 0, simple_name == 0 ? std::string_view() : utf8(simple_name)};
    }
    return std::nullopt;
}

std::uint16_t ClassFile::constant_value(const Member& field) const {
    const Attribute found = attribute(field, "ConstantValue");
    return found ? Cursor(*found).u2() : 0;
}

std::vector<std::string_view> ClassFile::declared_exceptions(const Member& method) const {
    const Attribute found = attribute(method, "Exceptions");
    if (!found) return {};
    Cursor in(*found);
    std::vector<std::string_view> names(in.u2());
    for (std::string_view& name : names) name = class_name(in.u2());
    return names;
}

}  // namespace clinit::classfile
