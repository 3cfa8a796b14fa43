#pragma once

#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/report/study/tool_study.hpp"

namespace scenario::study {

/// `{"mean": 3, "ci95": [2, 4], "range90": [0, 7]}`, with null for what there are too few replications for.
[[nodiscard]] Json estimate_json(const Sample& sample);

/// An estimate under the name of each of the study's metrics.
[[nodiscard]] Json metrics_json(const Study& study, const std::vector<Estimate>& estimates);
/// The reverse. A metric that is not there has an empty estimate. Throws Json::exception for a value of a wrong type.
[[nodiscard]] std::vector<Estimate> read_metrics(const Study& study, const Json& object);

/// Adds `metrics` to a report, and in a comparison `difference`, after the name of any `baseline`.
void add_metrics(Json& report, const ToolStudy& study, const Summary& summary);

}  // namespace scenario::study
