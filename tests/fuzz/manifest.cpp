#include "classfile/packaging/manifest.hpp"

#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clinit::fuzz;
    const clinit::classfile::Manifest manifest(text_of(data, size));
    require(!manifest.is_multi_release() || manifest.has("multi-release"));
    for (const std::filesystem::path& path : manifest.class_path("lib"))
        require(path.string().find('\0') == std::string::npos);
    for (const std::string_view path : manifest.bundle_class_path()) require(!path.ends_with('/'));
    return 0;
}
