#include "classfile/storage/extent.hpp"

#include <algorithm>

namespace clinit::classfile {

void Extent::check(std::uint64_t offset, std::uint64_t size) const {
    if (offset > size_ || size > size_ - offset)
        throw ReadError("corrupt or truncated: data lies beyond the end of the file");
}

Extent Extent::slice(std::uint64_t offset, std::uint64_t size) const {
    check(offset, size);
    Extent part = *this;
    part.start_ += offset;
    part.size_ = size;
    return part;
}

void Extent::read_into(std::uint64_t offset, std::span<std::uint8_t> into) const {
    check(offset, into.size());
    if (file_) {
        file_->read(start_ + offset, into);
    } else {
        std::ranges::copy(memory_->span().subspan(start_ + offset, into.size()), into.begin());
    }
}

Bytes Extent::read(std::uint64_t offset, std::uint64_t size) const {
    check(offset, size);
    Bytes bytes(size);
    read_into(offset, {bytes.data(), bytes.size()});
    return bytes;
}

bool Extent::has_at(std::uint64_t offset, std::string_view signature) const {
    return offset <= size_ && signature.size() <= size_ - offset && read(offset, signature.size()).text() == signature;
}

}  // namespace clinit::classfile
