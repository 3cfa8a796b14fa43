#pragma once

#include <vector>

#include "formats/text/json.hpp"
#include "libscenario/study/study.hpp"

namespace scenario::study {

/// `{"mean": 3, "ci95": [2, 4]}`, with null for what there are too few replications for.
[[nodiscard]] Json estimate_json(const Sample& sample);

/// A report's `metrics` or `difference`: an estimate under the name of each metric.
[[nodiscard]] Json metrics_json(const Study& study, const std::vector<Sample>& samples);

}  // namespace scenario::study
