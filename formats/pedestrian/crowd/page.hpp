#pragma once

#include <ostream>
#include <string>

#include "formats/pedestrian/crowd/study.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"

// The page of a building's evacuation, for an engineer.

namespace scenario::crowd {

/// A map of each level as HTML, with its exits and links.
[[nodiscard]] std::string crowding_maps(const Crowding& crowding, const RunResult& result);

void write_page(std::ostream& out, const CrowdStudy& study, const study::Summary& summary);

}  // namespace scenario::crowd
