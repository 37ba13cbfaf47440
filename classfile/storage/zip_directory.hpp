#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "classfile/storage/extent.hpp"
#include "classfile/storage/limits.hpp"
#include "classfile/storage/zip_bounds.hpp"

namespace clinit::classfile {

/// A central directory, copied out of libzip: a handle takes several times the memory, and threads would queue for it.
struct ZipDirectory {
    struct Entry {
        std::uint64_t header = 0;  ///< the offset of its local header, from ZipBounds::start
        std::uint64_t raw_size = 0;
        std::uint64_t size = 0;
        std::uint32_t crc = 0;
        std::uint32_t path_size = 0;
        std::uint16_t method = 0;
        bool is_encrypted = false;
    };

    std::vector<Entry> entries;
    std::string paths;  ///< end to end
};

/// Throws ReadError or LimitError.
ZipDirectory read_zip_directory(const Extent& file, const ZipBounds& bounds, Allowance& allowance);

}  // namespace clinit::classfile
