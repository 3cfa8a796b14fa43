#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <vector>

#include "formats/io/gdal/picture.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"

namespace scenario::crowd {

enum class DensityFormat { png, geotiff };

/// By the extension. Throws Error unless it is .png, .tif or .tiff.
[[nodiscard]] DensityFormat density_format_of(const std::filesystem::path& path);

/// For Fruin's levels of service, A to F.
inline constexpr std::array<Colour, 6> service_colours{
    {{69, 117, 180}, {116, 200, 220}, {102, 189, 99}, {250, 220, 50}, {244, 125, 40}, {190, 15, 40}}};

/// The peaks within `box`, on a grid that is coarser by a whole factor where the floor is vast, each cell with its
/// highest.
struct PeakGrid {
    PeakGrid(const PeakDensity& density, const Box& box, double least_cell_metres);

    /// At an offset from the box's corner.
    [[nodiscard]] float at(Point metres) const;

    int cell_metres;
    int columns;
    int rows;
    std::vector<float> peaks;
};

/// The floor of each level in those colours, with a key below them.
[[nodiscard]] Picture density_picture(const Crowding& crowding);

/// A GeoTIFF has the bands `peak_density`, in persons/m², and `level_of_service`, 1 for A to 6 for F. With several
/// levels it has both for each, as `peak_density:LEVEL`.
void write_density(std::ostream& out, const Crowding& crowding, DensityFormat format);

}  // namespace scenario::crowd
