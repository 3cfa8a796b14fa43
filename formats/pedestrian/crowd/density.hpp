#pragma once

#include <filesystem>
#include <ostream>

#include "formats/io/gdal/picture.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"

namespace scenario::crowd {

enum class DensityFormat { png, geotiff };

/// By the extension. Throws Error unless it is .png, .tif or .tiff.
[[nodiscard]] DensityFormat density_format_of(const std::filesystem::path& path);

/// The floor in the colours of Fruin's levels of service, with a key below it.
[[nodiscard]] Picture density_picture(const PeakDensity& density);

/// A GeoTIFF has the bands `peak_density`, in persons/m², and `level_of_service`, 1 for A to 6 for F.
void write_density(std::ostream& out, const PeakDensity& density, DensityFormat format);

}  // namespace scenario::crowd
