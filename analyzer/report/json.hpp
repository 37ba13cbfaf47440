#pragma once

#include <functional>
#include <string>

#include "analyzer/report/json_writer.hpp"
#include "analyzer/report/report.hpp"

namespace clinit::analyzer {

/// These write members into an object that the caller has opened.
void write_location_members(JsonWriter& json, const Location& location);
void write_finding_members(JsonWriter& json, const ReportedFinding& finding);

/// `extend`, if set, adds members to each finding's object.
std::string json_report(const Report& report,
                        const std::function<void(JsonWriter&, const ReportedFinding&)>& extend = {});

}  // namespace clinit::analyzer
