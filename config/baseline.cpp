#include "config/baseline.hpp"

#include <algorithm>

#include "config/toml_table.hpp"

namespace clinit::config {
namespace {

constexpr std::int64_t kVersion = 1;

}  // namespace

std::vector<BaselineEntry> read_baseline(const std::filesystem::path& file) {
    const TomlTable root = TomlTable::read(file, kVersion);
    root.allow_only({"version", "accepted"});
    const std::vector<std::string> keys = {"class", "rule", "cause", "module"};
    std::vector<BaselineEntry> entries;
    for (const TomlTable& entry : root.tables("accepted")) {
        entry.allow_only(keys);
        entries.push_back({entry.optional_string("module"), entry.string("class"), entry.string("rule"),
                           entry.optional_string("cause")});
    }
    return entries;
}

std::string baseline_text(std::vector<BaselineEntry> entries) {
    std::ranges::sort(entries);
    std::string text = "# Findings that clinit accepts. Delete a line to have its finding reported again.\n";
    text += "version = " + std::to_string(kVersion) + "\naccepted = [\n";
    for (const BaselineEntry& entry : entries) {
        text += "  { class = " + toml_string(entry.class_name) + ", rule = " + toml_string(entry.rule);
        if (!entry.cause.empty()) text += ", cause = " + toml_string(entry.cause);
        if (!entry.module.empty()) text += ", module = " + toml_string(entry.module);
        text += " },\n";
    }
    return text + "]\n";
}

}  // namespace clinit::config
