#pragma once

#include <zip.h>

#include <cstdint>
#include <memory>
#include <string>

#include "classfile/storage/extent.hpp"
#include "classfile/storage/limits.hpp"
#include "classfile/storage/zip_bounds.hpp"

namespace clinit::classfile {

/// A libzip handle that reads through an Extent, so that a stored jar inside a jar needs no copy and no descriptor.
/// One thread at a time may use it. Members throw ReadError or LimitError.
class ZipSource {
public:
    ZipSource(const Extent& file, const ZipBounds& bounds, Allowance& allowance);
    ZipSource(const ZipSource&) = delete;
    ZipSource& operator=(const ZipSource&) = delete;

    zip_t* handle() const { return handle_.get(); }
    /// The archive, without any prefix.
    const Extent& bytes() const { return bytes_; }
    /// Where in bytes() the data of an entry, which must not be empty, begins. libzip has no call for this; it shows
    /// in what libzip asks its source for. With it, threads read and inflate entries without holding the handle.
    std::uint64_t locate(std::uint64_t entry);

private:
    enum class Phase : std::uint8_t { Directory, EntryHeader, EntryData };

    static zip_int64_t dispatch(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command);
    zip_int64_t serve(void* data, zip_uint64_t length, zip_source_cmd_t command);
    std::size_t read(std::span<std::uint8_t> into);
    void read_directory(std::span<std::uint8_t> into) const;

    Extent bytes_;
    std::uint64_t directory_offset_;
    Bytes directory_;
    Phase phase_ = Phase::Directory;
    std::uint64_t position_ = 0;
    std::uint64_t last_read_ = 0;
    zip_error_t error_{};
    std::string read_failure_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> handle_{nullptr, zip_discard};
};

}  // namespace clinit::classfile
