#include "tools/common/schedule_options/day_options.hpp"

#include <scenario/formats/schedule.hpp>

#include <algorithm>

namespace scenario::cli {

RandomDayOptions::RandomDayOptions(Tool& tool)
    : m_flights{tool.option({"flights", "N", "the random day's arrivals, and as many departures"}, "100",
                            integer(1, ScheduleLimits::flights / 2))},
      m_length{tool.option({"length", "MIN", "the minute at which the random day ends"}, "1440",
                           number(RandomDay::first_time + 1, ScheduleLimits::days * minutes_per_day))} {}

const PassengerRange& passengers_option(Tool& tool) {
    return tool.option<PassengerRange>({"passengers", "MIN-MAX", "how many are on a flight that does not say"}, "30-70",
                                       [](std::string_view typed) {
                                           const Range bounds = range(0, ScheduleLimits::passengers)(typed);
                                           return PassengerRange{bounds.min, bounds.max};
                                       });
}

const std::optional<int>& gate_count_option(Tool& tool) {
    return tool.optional({"gate-count", "N", "use the gates 1 to N"}, integer(1, ScheduleLimits::gates));
}

std::vector<std::string> field_gate_names(const Layout& layout, const std::string& file) {
    std::vector<std::string> names;
    for (const Layout& level : levels_of(layout)) {
        std::ranges::transform(level.gates.shapes, std::back_inserter(names), &Shape::id);
    }
    if (names.empty()) {
        throw Error{Location{file}, "this field has no gates", "make it from the layout of a terminal"};
    }
    return names;
}

}  // namespace scenario::cli
