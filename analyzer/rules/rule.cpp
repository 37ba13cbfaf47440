#include "analyzer/rules/rule.hpp"

#include <tbb/parallel_for.h>

namespace clinit::analyzer {

Findings check_each(std::size_t count, const std::function<std::optional<Finding>(std::size_t)>& check) {
    std::vector<std::optional<Finding>> results(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { results[index] = check(index); });
    Findings findings;
    for (std::optional<Finding>& result : results) {
        if (result) findings.push_back(std::move(*result));
    }
    return findings;
}

}  // namespace clinit::analyzer
