#include "analyzer/report/formats.hpp"

#include <algorithm>
#include <array>

#include "analyzer/report/annotations.hpp"
#include "analyzer/report/html.hpp"
#include "analyzer/report/json.hpp"
#include "analyzer/report/sarif.hpp"
#include "analyzer/report/text.hpp"

namespace clinit::analyzer {
namespace {

struct Format {
    std::string_view name;
    std::string (*write)(const Report&);
};

constexpr auto kFormats = std::to_array<Format>({
    {"text", [](const Report& report) { return text_report(report, false); }},
    {"json", [](const Report& report) { return json_report(report); }},
    {"sarif", sarif_report},
    {"html", html_report},
    {"github", github_report},
    {"gitlab", gitlab_report},
});

}  // namespace

std::vector<std::string> report_format_names() {
    std::vector<std::string> names;
    names.reserve(kFormats.size());
    for (const Format& format : kFormats) names.emplace_back(format.name);
    return names;
}

std::string report_format_help() {
    std::string help;
    for (const Format& format : kFormats) {
        help += help.empty() ? std::string(format.name) + " (default)" : ", " + std::string(format.name);
    }
    return help;
}

std::string format_report(std::string_view format, const Report& report) {
    return std::ranges::find(kFormats, format, &Format::name)->write(report);
}

}  // namespace clinit::analyzer
