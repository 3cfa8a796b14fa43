#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

namespace scenario {

/// A grid of real numbers with one named band or more. NaN stands for no data.
struct Raster {
    int width{};
    int height{};
    std::vector<std::string> band_names;
    std::string crs;                                    ///< May be empty.
    std::optional<std::array<double, 6>> geotransform;  ///< From cells to `crs`, in GDAL's order.
};

/// Sets the cells of one band, in rows from the top. They are NaN to begin with.
using BandFiller = std::function<void(std::size_t band, std::span<float> cells)>;

/// Writes a compressed GeoTIFF, holding one band at a time uncompressed.
void write_geotiff(std::ostream& out, const Raster& raster, const BandFiller& fill);

}  // namespace scenario
