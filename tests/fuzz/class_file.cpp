#include <tbb/global_control.h>

#include <fstream>

#include "analyzer/analysis.hpp"
#include "classfile/annotations.hpp"
#include "classfile/code.hpp"
#include "classfile/source_line.hpp"
#include "tests/fuzz/target.hpp"

namespace {

using namespace clinit::classfile;
using namespace clinit::fuzz;

/// Reaches the parts that the analysis would skip.
void decode_everything(std::string_view bytes) {
    const ClassFile file{Bytes(bytes)};
    tolerate_bad_input([&] { static_annotations(file); });
    tolerate_bad_input([&] { file.nesting(); });
    for (const Member& method : file.methods()) {
        if (const std::optional<Code> code = decode(file, method))
            source_line(file, method, code->instructions.back().offset);
    }
}

}  // namespace

/// The input is class files end to end, so that they can refer to each other. They are written below the working
/// folder.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    static const std::unique_ptr<Jdk> jdk = Jdk::locate({});
    const std::filesystem::path folder = "fuzzed-classes";
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    for (std::string_view rest = text_of(data, size); !rest.empty();) {
        const std::string_view bytes = rest.substr(0, rest.find("\xCA\xFE\xBA\xBE", 1));
        rest.remove_prefix(bytes.size());
        tolerate_bad_input([&] { decode_everything(bytes); });
        std::ofstream(folder / (std::to_string(rest.size()) + ".class"), std::ios::binary) << bytes;
    }
    const ClassPath class_path({.inputs = {folder}, .class_path = {""}});
    clinit::analyzer::Analysis(class_path, jdk.get(), {}).check();
    return 0;
}
