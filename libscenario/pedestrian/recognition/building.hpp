#pragma once

#include <scenario/layout.hpp>

#include <functional>
#include <optional>
#include <vector>

#include "libscenario/pedestrian/recognition/segmentation.hpp"

namespace scenario::recognition {

struct Building {
    Polygon contour;
    std::vector<Polygon> holes;
};

/// The outline of a floor, and of the gaps in it that pass `is_hole`.
[[nodiscard]] Building building_of(const PixelRegion& floor, const std::function<bool(const PixelRegion&)>& is_hole);

/// Whether a region is a thin rectangle round most of the picture, with none of the gates on it.
[[nodiscard]] bool is_frame(const PixelRegion& region, const Pixels& pixels, const Layer& gates);

/// The largest dark region once the `foreign` ones are taken out, with the gaps in it that pass `is_hole`.
/// Absent if there is no more than a speck.
[[nodiscard]] std::optional<Building> find_building(const Segmentation& parts, const Palette& palette,
                                                    const std::vector<const PixelRegion*>& foreign,
                                                    const std::function<bool(const PixelRegion&)>& is_hole);

}  // namespace scenario::recognition
