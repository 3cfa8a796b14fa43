#pragma once

#include <scenario/diagnostic.hpp>

#include <optional>

#include "libscenario/pedestrian/recognition/building.hpp"

namespace scenario::recognition {

/// The largest connected floor within the dark lines of a picture, other than those in `ignored`. Doorways in the outer
/// wall are closed. It reports what it leaves out, and throws Error if the lines enclose nothing.
[[nodiscard]] Building enclosed_floor(const Pixels& pixels, const Runs& ignored, std::optional<double> metres_per_pixel,
                                      const Location& where, Reporter& reporter);

}  // namespace scenario::recognition
