#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/evacuation/queue_model.hpp>
#include <scenario/formats/source.hpp>

#include <string>

// The files that say when a hazard comes to each place. What they give keeps its own data.

namespace scenario::evacuation {

/// A raster of the time until each place becomes deadly, with no data where it never does. Throws Error if it misses
/// the town or cannot hold such times.
[[nodiscard]] HazardTimes read_hazard_raster(const Source& source, const Town& town, Reporter& reporter);

/// A GIS file of polygons, all of which become deadly at `deadline`. Throws Error if they miss the town.
[[nodiscard]] HazardTimes read_hazard_zones(const std::string& path, double deadline, const Town& town);

/// No hazard takes longer, in seconds.
inline constexpr double latest_hazard = 30 * 86'400;

}  // namespace scenario::evacuation
