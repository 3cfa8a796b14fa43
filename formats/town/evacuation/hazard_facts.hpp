#pragma once

#include <scenario/evacuation/shelters.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "formats/io/text/json.hpp"
#include "libscenario/town/evacuation/setting.hpp"

// What the outputs tell of a hazard itself, which is the same in every replication.

namespace scenario::evacuation {

/// A hazard's times in squares over a town, to draw. They may be `never` or `unknown_time`.
struct HazardGrid {
    Point corner;  ///< To the north-west.
    double side{};
    std::size_t columns{};
    std::vector<double> times;  ///< Row by row, from the north.
};

[[nodiscard]] HazardGrid sample_hazard(const Setting& setting);

struct HazardFacts {
    std::optional<double> first_arrival;  ///< On a road.
    std::size_t roads_reached{};
    std::vector<std::optional<double>> shelters_reached;  ///< When it comes to each.
    double delay_step{};                                  ///< The seconds between the points of the curve of delays.
    std::size_t delays{};                                 ///< How many points that has.
    HazardGrid grid;                                      ///< Empty unless there is a map to draw.
};

/// Without the grid.
[[nodiscard]] HazardFacts hazard_facts(const Setting& setting, std::span<const Shelter> shelters);

/// The shortest round number of seconds, such as 30 or 300, that is at least `seconds`.
[[nodiscard]] double round_period(double seconds);

[[nodiscard]] Json stored_form(const HazardFacts& facts);
/// Throws Error or Json::exception if they are damaged.
[[nodiscard]] HazardFacts restored_hazard(const Json& stored, std::size_t shelters);

}  // namespace scenario::evacuation
