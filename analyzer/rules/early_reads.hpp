#pragma once

#include "analyzer/rules/rule.hpp"

namespace clinit::analyzer {

/// The worst read of one field before its assignment.
struct EarlyRead {
    Occurrence occurrence;
    Level level = Level::Note;
    /// The outermost constructor of the field's class or a subclass that the read is under, or null.
    const graph::Method* constructor = nullptr;

    const graph::Field& field() const { return *occurrence.event->field; }
    /// "null", "false" or "0".
    std::string_view default_value() const;
    /// With all but the message and the help.
    Finding finding(const RuleInput& input, std::string_view rule) const;
};

/// One for each field: those under a constructor, or all others.
std::vector<EarlyRead> early_reads(const RuleInput& input, bool under_constructor);

}  // namespace clinit::analyzer
