#include <algorithm>
#include <tuple>

#include "analyzer/triage/log_reader.hpp"
#include "tests/fuzz/target.hpp"

namespace {

using namespace clinit::analyzer::triage;

Diagnosis read_in_chunks(std::string_view log, std::size_t chunk_size) {
    LogReader reader;
    for (std::size_t at = 0; at < log.size(); at += chunk_size) reader.feed(log.substr(at, chunk_size));
    return reader.finish();
}

auto essence(const Cause& cause) {
    return std::tie(cause.kind, cause.classes, cause.log_line, cause.casualties, cause.failure.exception);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clinit::fuzz;
    const Diagnosis whole = read_in_chunks(text_of(data, size), size);
    const Diagnosis pieces = read_in_chunks(text_of(data, size), 1 + (size % 61));
    require(whole.lines == pieces.lines && whole.threads == pieces.threads &&
            whole.hints.size() == pieces.hints.size());
    require(std::ranges::equal(whole.causes, pieces.causes, {}, essence, essence));
    return 0;
}
