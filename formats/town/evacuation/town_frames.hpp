#pragma once

#include <functional>
#include <vector>

#include "formats/report/frames/frames.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

// What the viewer shows of a town besides its walkers.

namespace scenario::evacuation {

/// `view` turns an outline in map metres into layout metres.
[[nodiscard]] std::vector<FrameTown::Damage> damage_shapes(const Town& town, const Conditions& conditions,
                                                           const damage::Damage& damage,
                                                           const std::function<Polygon(const Polygon&)>& view);

/// For the crowd model's first replication.
[[nodiscard]] FrameTown frame_town(const Evacuees& evacuees, const damage::Damage& damage);

/// Sets the counts and the shelters of a frame, from a run that has got as far as its time.
void count_people(const Evacuees& evacuees, const Evacuees::Result& so_far, Frame& frame);

}  // namespace scenario::evacuation
