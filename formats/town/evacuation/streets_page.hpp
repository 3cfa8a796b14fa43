#pragma once

#include <span>
#include <string>

#include "formats/town/evacuation/street_names.hpp"
#include "formats/town/rescue/town_picture.hpp"

// What the page of an evacuation says of its streets.

namespace scenario::evacuation {

/// Numbers the worst streets, and names the longest.
void label_streets(TownPicture& picture, const Town& town, std::span<const StreetName> names,
                   const study::Summary& summary);

/// The streets where people wait most, and those that are most often blocked.
[[nodiscard]] std::string streets_sections(const Town& town, std::span<const StreetName> names,
                                           const study::Summary& summary);

}  // namespace scenario::evacuation
