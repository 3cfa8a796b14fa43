#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <span>

#include "formats/io/text/json.hpp"
#include "libscenario/base/study/study.hpp"
#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

/// The metrics that both models have, with the times to hundredths of a second.
[[nodiscard]] study::Figures rounded_metrics(const Result& result);

/// One replication in detail: its metrics, their times by age group and by refuge, and where people are cut off.
[[nodiscard]] Json breakdown_json(const Setting& setting, std::span<const Shelter> shelters, const Result& result);

}  // namespace scenario::evacuation
