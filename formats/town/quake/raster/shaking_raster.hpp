#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town/places.hpp>

#include <vector>

namespace scenario::quake {

[[nodiscard]] bool is_tiff(const Source& source);

/// The value of a GeoTIFF's cell at each building, converted to g from the unit that its band states. Throws Error if a
/// building has none, or the band cannot be peak ground acceleration.
[[nodiscard]] std::vector<double> read_shaking_raster(const Source& source, const Town& town, Reporter& reporter);

}  // namespace scenario::quake
