#include "analyzer/version.hpp"

namespace clinit::analyzer {

std::string_view version() { return CLINIT_VERSION; }

}  // namespace clinit::analyzer
