#include "classfile/storage/inflate.hpp"

#include <libdeflate.h>

#include <memory>

namespace clinit::classfile {

Bytes inflate(std::span<const std::uint8_t> deflated, std::uint64_t size, Framing framing) {
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    const auto decompress = framing == Framing::Raw ? libdeflate_deflate_decompress : libdeflate_zlib_decompress;
    Bytes bytes(size);
    switch (decompress(decompressor.get(), deflated.data(), deflated.size(), bytes.data(), bytes.size(), nullptr)) {
        case LIBDEFLATE_SUCCESS: return bytes;
        case LIBDEFLATE_BAD_DATA: throw ReadError("corrupt compressed data");
        default: throw ReadError("corrupt compressed data: it does not inflate to its recorded size");
    }
}

}  // namespace clinit::classfile
