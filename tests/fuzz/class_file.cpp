#include <tbb/global_control.h>

#include <fstream>
#include <random>

#include "analyzer/analysis.hpp"
#include "classfile/annotations.hpp"
#include "classfile/code.hpp"
#include "classfile/cursor.hpp"
#include "classfile/source_line.hpp"
#include "tests/fuzz/target.hpp"

namespace {

using namespace clinit::classfile;
using namespace clinit::fuzz;

/// An input is class files end to end, so that they can refer to each other.
std::vector<std::string_view> classes_in(std::string_view input) {
    std::vector<std::string_view> classes;
    for (; !input.empty(); input.remove_prefix(classes.back().size()))
        classes.push_back(input.substr(0, input.find("\xCA\xFE\xBA\xBE", 1)));
    return classes;
}

/// The bytecode of each method of each well-formed class, in place.
std::vector<std::span<std::uint8_t>> bytecode_in(std::uint8_t* data, std::size_t size) {
    std::vector<std::span<std::uint8_t>> methods;
    for (const std::string_view bytes : classes_in(text_of(data, size))) {
        tolerate_bad_input([&] {
            Bytes copy(bytes);
            const std::uint8_t* start = copy.data();
            const ClassFile file(std::move(copy));
            for (const Member& method : file.methods()) {
                Cursor in(file.attribute(method, "Code").value_or(std::span<const std::uint8_t>()));
                if (in.at_end()) continue;
                in.u4();
                const std::span<const std::uint8_t> code = in.take(in.u4());
                if (!code.empty()) methods.emplace_back(data + (code.data() - start), code.size());
            }
        });
        data += bytes.size();
    }
    return methods;
}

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

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

/// Most blind changes break a class's structure and never reach the interpreter, so most go to bytecode instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    const std::vector<std::span<std::uint8_t>> methods = bytecode_in(data, size);
    if (methods.empty() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, capacity);
    const std::span<std::uint8_t> code = methods[random() % methods.size()];
    LLVMFuzzerMutate(code.data(), code.size(), code.size());
    return size;
}

/// Writes the classes below the working folder.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    static const std::unique_ptr<Jdk> jdk = Jdk::locate({});
    const std::filesystem::path folder = "fuzzed-classes";
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    int count = 0;
    for (const std::string_view bytes : classes_in(text_of(data, size))) {
        tolerate_bad_input([&] { decode_everything(bytes); });
        std::ofstream(folder / (std::to_string(++count) + ".class"), std::ios::binary) << bytes;
    }
    const ClassPath class_path({.inputs = {folder}, .class_path = {""}});
    clinit::analyzer::Analysis(class_path, jdk.get(), {}).check();
    return 0;
}
