#include "libscenario/pedestrian/recognition/building.hpp"

#include <algorithm>

#include "libscenario/pedestrian/recognition/outlines.hpp"

namespace scenario::recognition {
namespace {

Runs dark_pixels(const Segmentation& parts, const Palette& palette, const std::vector<const PixelRegion*>& foreign) {
    std::vector<Run> left_out;
    for (const PixelRegion* region : foreign) {
        const Runs whole = with_fringe(*region, parts.fringes);
        for (const Run run : whole.all()) {
            left_out.push_back({run.y, run.begin, run.end});
        }
    }
    const Runs mask{std::move(left_out)};
    std::vector<Run> dark;
    for (const Runs* runs : {&parts.cores, &parts.fringes}) {
        for (const Run run : runs->all()) {
            if (palette.dark(run.label)) {
                append_outside(dark, {run.y, run.begin, run.end}, mask);
            }
        }
    }
    return Runs{std::move(dark)};
}

}  // namespace

Building building_of(const PixelRegion& floor, const std::function<bool(const PixelRegion&)>& is_hole) {
    const Box around{floor.box.min - Point{1, 1}, floor.box.max + Point{1, 1}};
    Building building{simplified(outline_of(floor.runs))};
    for (const PixelRegion& gap : regions_of(complement(floor.runs, around), Touch::sides)) {
        if (gap.box.min != around.min && is_hole(gap)) {
            building.holes.push_back(simplified(outline_of(gap.runs)));
        }
    }
    return building;
}

bool is_frame(const PixelRegion& region, const Pixels& pixels, const Layer& gates) {
    const Box& box = region.box;
    const double shorter_side = std::min(box.width(), box.height());
    if (box.width() < 0.7 * pixels.width() || box.height() < 0.7 * pixels.height() ||
        region.thickness() > 0.08 * shorter_side) {
        return false;
    }
    const auto on_rim = [&](Point point) {
        return std::min({point.x - box.min.x, box.max.x - point.x, point.y - box.min.y, box.max.y - point.y}) <=
               1.5 * region.thickness() + 1;
    };
    // A title block or rounded corners may leave the rim.
    const std::vector<Pixel> sample = sample_of(region, 1000);
    const auto rim = std::ranges::count_if(sample, [&](Pixel pixel) { return on_rim({1.0 * pixel.x, 1.0 * pixel.y}); });
    const bool goes_round = region.perimeter > 3.5 * (box.width() + box.height());
    return goes_round && rim > 0.7 * std::ssize(sample) &&
           std::ranges::none_of(gates.shapes, [&](const Shape& gate) { return on_rim(centroid(gate.outline)); });
}

std::optional<Building> find_building(const Segmentation& parts, const Palette& palette,
                                      const std::vector<const PixelRegion*>& foreign,
                                      const std::function<bool(const PixelRegion&)>& is_hole) {
    const std::vector<PixelRegion> regions = regions_of(dark_pixels(parts, palette, foreign));
    const auto largest = std::ranges::max_element(regions, {}, &PixelRegion::area);
    if (largest == regions.end() || largest->area < 4 * speck_area) {
        return std::nullopt;
    }
    return building_of(*largest, [&](const PixelRegion& gap) { return gap.area >= speck_area && is_hole(gap); });
}

}  // namespace scenario::recognition
