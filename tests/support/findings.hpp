#pragma once

#include <string>
#include <vector>

#include "analyzer/finding.hpp"

namespace clinit::tests {

/// A line of a class's initializer, in app.jar.
analyzer::Location initializer_of(const std::string& class_name, int line = 3);

/// A warning that each of these classes reaches Thread.start.
analyzer::Finding thread_finding(const std::vector<std::string>& classes);

/// An error that `parent` and each of its subclasses need each other.
analyzer::Finding cycle_finding(const std::string& parent, const std::vector<std::string>& subclasses);

}  // namespace clinit::tests
