#include "analyzer/analysis.hpp"

namespace clinit::analyzer {

Analysis::Analysis(const classfile::ClassPath& /*class_path*/, const classfile::Jdk* /*jdk*/, AnalysisOptions options)
    : options_(std::move(options)) {}

Analysis::~Analysis() = default;

AnalysisResult Analysis::check() const { return {.errors = {{"clinit", "the interpreter is not built yet"}}}; }

}  // namespace clinit::analyzer
