#include "analyzer/rules/rule.hpp"

#include <tbb/parallel_for.h>

namespace clinit::analyzer {

Findings check_in_parallel(std::size_t count, const std::function<Findings(std::size_t)>& check) {
    std::vector<Findings> results(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { results[index] = check(index); });
    Findings findings;
    for (Findings& result : results) std::ranges::move(result, std::back_inserter(findings));
    return findings;
}

}  // namespace clinit::analyzer
