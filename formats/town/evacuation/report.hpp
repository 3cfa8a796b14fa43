#pragma once

#include "formats/io/text/json.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

namespace scenario {

/// When half, nine tenths and all are safe: overall, by age group and by refuge. It also says where people are cut off.
[[nodiscard]] Json evacuation_report(const evacuation::Evacuees& evacuees, const evacuation::Evacuees::Result& ending);

}  // namespace scenario
