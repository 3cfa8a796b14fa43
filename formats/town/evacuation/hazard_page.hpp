#pragma once

#include <string>

#include "formats/town/evacuation/records.hpp"
#include "formats/town/rescue/town_picture.hpp"

// The parts of a map and of a page that show a hazard. The study must have one.

namespace scenario::evacuation {

/// Shades the ground by when the hazard comes.
void draw_hazard(TownPicture& picture, const HazardGrid& grid);
/// Marks the places from which people are caught.
void draw_caught(TownPicture& picture, const Town& town, const study::Summary& summary);

/// When it comes, and who is in its path or off its map.
[[nodiscard]] std::string hazard_paragraph(const EvacuationStudy& study, const study::Summary& summary);
/// The caught against the delay and by age, and the last time to leave each building.
[[nodiscard]] std::string hazard_sections(const Town& town, const EvacuationStudy& study,
                                          const study::Summary& summary);

}  // namespace scenario::evacuation
