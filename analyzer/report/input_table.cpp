#include "analyzer/report/input_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "analyzer/report/safe_text.hpp"

namespace clinit::analyzer {

std::string input_table(std::span<const InputResult> inputs) {
    if (inputs.empty()) return {};
    std::vector<InputResult> rows(inputs.begin(), inputs.end());
    std::ranges::stable_sort(rows, {}, [](const InputResult& row) {
        return std::tuple(!row.complete, row.errors, row.warnings, row.notes);
    });
    std::string text = " errors  warnings   notes  classes  input\n";
    for (const InputResult& row : rows) {
        text += fmt::format("{:>7}{:>10}{:>8}{:>9}  {}{}\n", row.errors, row.warnings, row.notes, row.classes,
                            terminal_text(row.file), row.complete ? "" : "  (incomplete)");
    }
    return text + '\n';
}

void write_input_results(JsonWriter& json, std::span<const InputResult> inputs) {
    if (inputs.empty()) return;
    json.array("inputs", [&] {
        for (const InputResult& input : inputs) {
            json.object([&] {
                json.string("file", input.file);
                json.number("classes", input.classes);
                json.number("errors", input.errors);
                json.number("warnings", input.warnings);
                json.number("notes", input.notes);
                json.boolean("complete", input.complete);
            });
        }
    });
}

}  // namespace clinit::analyzer
