#pragma once

#include <scenario/evacuation.hpp>

#include "formats/text/json.hpp"

namespace scenario {

/// When half, nine tenths and all are safe: overall, by age group and by refuge. It also says where people are cut off.
[[nodiscard]] Json evacuation_report(const Town& town, const Scenario& scenario, const Evacuation& evacuation,
                                     const RunResult& result);

}  // namespace scenario
