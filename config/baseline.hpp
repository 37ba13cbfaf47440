#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clinit::config {

/// One class's share in an accepted finding. The text is UTF-8, and holds no line, version or compiler-given number.
struct BaselineEntry {
    /// The folder of the module that wrote it, from the baseline's; empty for that folder itself or no module.
    std::string module;
    std::string class_name;
    std::string rule;
    std::string cause;

    auto operator<=>(const BaselineEntry&) const = default;
};

/// Throws an error that names the file and the line.
std::vector<BaselineEntry> read_baseline(const std::filesystem::path& file);

/// The file's text: sorted, an entry to a line. An entry that occurs twice accepts two findings.
std::string baseline_text(std::vector<BaselineEntry> entries);

}  // namespace clinit::config
