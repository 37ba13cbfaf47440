#include <fmt/core.h>

#include "analyzer/rules/early_reads.hpp"

namespace clinit::analyzer {

Findings check_early_read(const RuleInput& input) {
    return report_early_reads(input, "early-read", false, [](Finding& finding, const EarlyRead& read) {
        const std::string field = fmt::format("{}.{}", short_name(*read.field().owner), read.field().name);
        const graph::Class& first = *read.occurrence.trace->first;
        const bool through_cycle = &read.occurrence.owner() != read.field().owner || &first != read.field().owner;
        finding.message = fmt::format("{} is read while it is still {}", field, read.default_value());
        if (through_cycle) finding.message += fmt::format(", when {} is initialized first", short_name(first));
        finding.help =
            through_cycle
                ? fmt::format("break the cycle: move {} to a class of its own, or have {} read it on first use", field,
                              short_name(read.occurrence.owner()))
                : fmt::format("assign {} above the line that leads to the read", read.field().name);
    });
}

}  // namespace clinit::analyzer
