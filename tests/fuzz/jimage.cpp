#include "classfile/jdk/jimage.hpp"

#include "tests/fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clinit::classfile;
    using namespace clinit::fuzz;
    tolerate_bad_input([&] {
        const Jimage image{Extent(Bytes(text_of(data, size)))};
        tolerate_bad_input([&] { image.read("java.base", "java/lang/Object.class"); });
        for (const auto& [package, module] : image.packages()) image.read(module, std::string(package) + "/A.class");
    });
    return 0;
}
