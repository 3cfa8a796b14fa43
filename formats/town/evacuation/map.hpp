#pragma once

#include <optional>
#include <string>

#include "formats/town/evacuation/records.hpp"
#include "formats/town/rescue/town_picture.hpp"

// The map of an evacuation, and what the page shares with it.

namespace scenario::evacuation {

[[nodiscard]] TownPicture draw_map(const Town& town, const study::Study& study, const study::Summary& summary);
[[nodiscard]] std::string summary_line(const study::Study& study, const study::Summary& summary);

[[nodiscard]] double road_mean(const study::Summary& summary, std::size_t road, RoadColumn column);
/// These two take an entry of shelters_json().
[[nodiscard]] std::string shelter_name(const Json& shelter);
[[nodiscard]] bool is_made_up(const Json& shelter);
/// A number in this unit, or nothing for null.
[[nodiscard]] std::optional<double> figure(const Json& value, double unit = 1);

}  // namespace scenario::evacuation
