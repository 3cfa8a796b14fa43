#pragma once

#include <string>

#include "formats/town/evacuation/records.hpp"
#include "formats/town/rescue/town_picture.hpp"

// The map of an evacuation, and what the page shares with it.

namespace scenario::evacuation {

[[nodiscard]] TownPicture draw_map(const Town& town, const EvacuationStudy& study, const study::Summary& summary);
[[nodiscard]] std::string summary_line(const EvacuationStudy& study, const study::Summary& summary);

[[nodiscard]] double road_mean(const study::Summary& summary, std::size_t road, RoadColumn column);
[[nodiscard]] std::string shelter_name(const Shelter& shelter);

}  // namespace scenario::evacuation
