#pragma once

#include <functional>
#include <span>

#include "formats/report/frames/frames.hpp"
#include "libscenario/town/evacuation/admissions.hpp"

// What the viewer shows of a town besides its walkers, for either model.

namespace scenario::evacuation {

/// `result` is as much as is known before the first frame. `view` turns map metres into layout metres.
[[nodiscard]] FrameTown frame_town(const Evacuees& evacuees, std::span<const Shelter> shelters, const Result& result,
                                   const std::function<Point(Point)>& view);

/// What somebody who will be caught is shown as until then, if they are not walking.
[[nodiscard]] FrameTown::Mark::State state_before_caught(const Evacuees& evacuees, Index person,
                                                         const Arrival& arrival);

/// Sets the counts and the shelters of a frame. Those who have no outcome yet and are not `walking` are indoors.
void count_people(const Admissions& admissions, std::size_t walking, Frame& frame);

}  // namespace scenario::evacuation
