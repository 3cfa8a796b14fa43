#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <algorithm>
#include <array>
#include <span>

#include "formats/io/text/json.hpp"
#include "libscenario/base/study/study.hpp"
#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

struct AgeGroup {
    int oldest;
    const char* name;
};

inline constexpr std::array<AgeGroup, 6> age_groups{{{14, "0-14"},
                                                     {29, "15-29"},
                                                     {49, "30-49"},
                                                     {64, "50-64"},
                                                     {Civilian::unknown_age - 1, "65+"},
                                                     {Civilian::unknown_age, "unknown"}}};

[[nodiscard]] inline std::size_t age_group_of(const Civilian& civilian) {
    return std::ranges::lower_bound(age_groups, int{civilian.age}, {}, &AgeGroup::oldest) - age_groups.begin();
}

/// The metrics that both models have, with the times to hundredths of a second.
[[nodiscard]] study::Figures rounded_metrics(const Result& result);

/// One replication in detail: its metrics, their times by age group and by refuge, and where people are cut off.
[[nodiscard]] Json breakdown_json(const Setting& setting, std::span<const Shelter> shelters, const Result& result);

}  // namespace scenario::evacuation
