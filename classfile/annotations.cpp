#include "classfile/annotations.hpp"

#include "classfile/cursor.hpp"
#include "classfile/descriptor.hpp"

namespace clinit::classfile {
namespace {

constexpr int kMaxNesting = 32;

Annotation read_annotation(const ClassFile& file, Cursor& in, int depth);

/// JVMS 4.7.16.1.
void read_element(const ClassFile& file, Cursor& in, int depth, std::vector<std::string_view>& strings) {
    if (depth > kMaxNesting) throw ReadError("annotations are nested too deeply");
    switch (in.u1()) {
        case 's': strings.push_back(file.utf8(in.u2())); break;
        case 'e': in.u4(); break;
        case '@': read_annotation(file, in, depth + 1); break;
        case '[':
            for (unsigned left = in.u2(); left > 0; --left) read_element(file, in, depth + 1, strings);
            break;
        default: in.u2();
    }
}

Annotation read_annotation(const ClassFile& file, Cursor& in, int depth) {
    Annotation annotation{type_name(file.utf8(in.u2())), {}};
    std::vector<std::string_view> ignored;
    for (unsigned left = in.u2(); left > 0; --left) {
        const bool is_value = file.utf8(in.u2()) == "value";
        read_element(file, in, depth, is_value ? annotation.values : ignored);
    }
    return annotation;
}

}  // namespace

std::vector<Annotation> static_annotations(const ClassFile& file) {
    std::vector<Annotation> annotations;
    const auto add = [&](const ClassFile::Attribute& table) {
        if (!table) return;
        Cursor in(*table);
        for (unsigned left = in.u2(); left > 0; --left) annotations.push_back(read_annotation(file, in, 0));
    };
    for (const std::string_view name : {"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"}) {
        add(file.attribute(name));
        for (const std::span<const Member> members : {file.fields(), file.methods()}) {
            for (const Member& member : members) {
                if ((member.flags & access::kStatic) != 0) add(file.attribute(member, name));
            }
        }
    }
    return annotations;
}

}  // namespace clinit::classfile
