#include "classfile/jdk/shared_strings.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "classfile/class_file.hpp"
#include "classfile/cursor.hpp"
#include "classfile/storage/limits.hpp"

namespace clinit::classfile {
namespace {

constexpr std::uint8_t kSharedText = 23;
constexpr std::uint8_t kSharedDescriptor = 25;

void check_text_size(std::size_t size) {
    if (size > 0xFFFF) throw ReadError("a shared string is too long for a class file");
}

/// Four bytes, unless the top bit is set: then the next two bits give the length.
std::uint32_t read_offset(Cursor& in) {
    const std::uint8_t first = in.u1();
    const bool is_short = (first & 0x80U) != 0;
    std::uint32_t value = is_short ? first & 0x1FU : first;
    for (unsigned left = is_short ? first >> 5U & 3U : 4; left > 1; --left) value = value << 8U | in.u1();
    return value;
}

/// A descriptor is kept without its class names, each of which is a package and a simple name.
std::string read_descriptor(Cursor& in, const StringTable& strings) {
    const std::string_view outline = strings(read_offset(in));
    Cursor names(in.take(read_offset(in)));
    const bool has_names = !names.at_end();
    std::string descriptor;
    for (const char letter : outline) {
        descriptor += letter;
        if (letter != 'L' || !has_names) continue;
        if (const std::string_view package = strings(read_offset(names)); !package.empty())
            descriptor.append(package) += '/';
        descriptor += strings(read_offset(names));
        check_text_size(descriptor.size());
    }
    return descriptor;
}

}  // namespace

Bytes restore_shared_strings(std::span<const std::uint8_t> compacted, const StringTable& strings) {
    Cursor in(compacted);
    std::vector<std::uint8_t> out;
    const auto put = [&](const auto& bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); };
    const auto put_text = [&](const auto& text) {
        check_text_size(text.size());
        put(std::array{static_cast<std::uint8_t>(Tag::Utf8), static_cast<std::uint8_t>(text.size() >> 8U),
                       static_cast<std::uint8_t>(text.size())});
        put(text);
        limits::check_entry_size(out.size());
    };
    const std::span<const std::uint8_t> header = in.take(10);
    put(header);
    for (unsigned index = 1; index < load_u2(&header[8]); ++index) {
        const std::uint8_t tag = in.u1();
        if (tag == kSharedText) {
            put_text(strings(read_offset(in)));
        } else if (tag == kSharedDescriptor) {
            put_text(read_descriptor(in, strings));
        } else if (Tag{tag} == Tag::Utf8) {
            put_text(in.take(in.u2()));
        } else {
            out.push_back(tag);
            put(in.take(constant_size(tag)));
            if (constant_size(tag) == 8) ++index;
        }
    }
    put(in.rest());
    Bytes bytes(out.size());
    std::ranges::copy(out, bytes.data());
    return bytes;
}

}  // namespace clinit::classfile
