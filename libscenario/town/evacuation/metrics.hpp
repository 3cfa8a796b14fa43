#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "libscenario/base/study/study.hpp"
#include "libscenario/town/evacuation/queue_model.hpp"

namespace scenario::evacuation {

inline constexpr std::array<std::string_view, 12> metric_names{
    "people", "safe", "cut_off", "no_room",   "cannot_walk", "turned_away",
    "t50",    "t90",  "t100",    "mean_time", "delay",       "shelters_destroyed"};

/// The position of a metric in `metric_names`.
[[nodiscard]] consteval std::size_t metric(std::string_view name) {
    std::size_t index = 0;
    while (metric_names.at(index) != name) {
        ++index;
    }
    return index;
}

/// The times are of those who reach a shelter, and absent if nobody does.
[[nodiscard]] study::Figures metrics_of(const QueueResult& result);

}  // namespace scenario::evacuation
