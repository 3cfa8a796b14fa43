#include "libscenario/pedestrian/recognition/line_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libscenario/base/core/words.hpp"

namespace scenario::recognition {
namespace {

double longer_side(const Box& box) {
    return std::max(box.width(), box.height()) + 1;
}

/// A line one pixel wide may be spread over two, at half its strength.
Runs ink_of(const Pixels& pixels, const Runs& ignored) {
    double darkest = 255;
    for (int y = 0; y < pixels.height(); ++y) {
        pixels.each_stretch(y, 0, pixels.width(),
                            [&](int, int, Colour colour) { darkest = std::min(darkest, tone_of(colour).luma); });
    }
    const double lightest = std::min(darkest + 0.65 * (255 - darkest), paper_luma);
    std::vector<Run> ink;
    for (int y = 0; y < pixels.height(); ++y) {
        pixels.each_stretch(y, 0, pixels.width(), [&](int begin, int end, Colour colour) {
            if (tone_of(colour).luma < lightest) {
                append_outside(ink, {y, begin, end}, ignored);
            }
        });
    }
    // Pixels that touch only at a corner would leave a crack in a slanted wall.
    const Runs found{ink};
    for (const Run run : found.all()) {
        for (const auto& [beside, end] : {std::pair{run.begin - 1, run.begin}, {run.end, run.end - 1}}) {
            if (found.has(beside, run.y + 1) && !found.has(end, run.y + 1)) {
                ink.push_back({run.y, beside, beside + 1});
            }
        }
    }
    return Runs{std::move(ink)};
}

/// A frame runs along the edges of the picture, apart from a drawing that takes up much of it.
bool drop_frame(std::vector<PixelRegion>& marks, const Pixels& pixels) {
    const auto spans = [&](const PixelRegion& mark, double share) {
        return mark.box.width() > share * pixels.width() && mark.box.height() > share * pixels.height();
    };
    const auto frame = std::ranges::find_if(
        marks, [&](const PixelRegion& mark) { return spans(mark, 0.9) && is_frame(mark, pixels, {}); });
    const bool found =
        frame != marks.end() && std::ranges::any_of(marks, [&](const PixelRegion& mark) {
            return &mark != &*frame && spans(mark, 0.4) && mark.perimeter > 3 * (mark.box.width() + mark.box.height());
        });
    if (found) {
        marks.erase(frame);
    }
    return found;
}

/// The pieces of floor, largest first, once gaps of up to twice `reach` are closed against the outside.
std::vector<PixelRegion> floors_within(const std::vector<const PixelRegion*>& walls, int reach) {
    std::vector<Run> solid;
    Box box;
    for (const PixelRegion* wall : walls) {
        box.include(wall->box.min);
        box.include(wall->box.max);
        solid.insert(solid.end(), wall->runs.all().begin(), wall->runs.all().end());
    }
    const Point margin{reach + 1.0, reach + 1.0};
    const Runs open = complement(dilated(Runs{solid}, reach), {box.min - margin, box.max + margin});
    const Runs outside = dilated(regions_of(open, Touch::sides).front().runs, reach);
    solid.insert(solid.end(), outside.all().begin(), outside.all().end());
    std::vector<PixelRegion> floors = regions_of(complement(Runs{std::move(solid)}, box), Touch::sides);
    std::ranges::stable_sort(floors, std::greater{}, &PixelRegion::area);
    return floors;
}

std::string place_of(const PixelRegion& region) {
    const Point middle = (region.box.min + region.box.max) / 2;
    return fmt::format("{:.0f},{:.0f}", middle.x, middle.y);
}

}  // namespace

Building enclosed_floor(const Pixels& pixels, const Runs& ignored, std::optional<double> metres_per_pixel,
                        const Location& where, Reporter& reporter) {
    std::vector<PixelRegion> marks = regions_of(ink_of(pixels, ignored));
    if (drop_frame(marks, pixels)) {
        reporter.note(where, "the line along the picture's edges is taken as a frame, not as a wall");
    }
    double size = 0;
    for (const PixelRegion& mark : marks) {
        size = std::max(size, longer_side(mark.box));
    }
    // Without a scale, the building is taken to be 40 m long.
    const double metre = metres_per_pixel ? 1 / *metres_per_pixel : size / 40;
    std::vector<const PixelRegion*> walls;
    std::vector<std::string> lettering;
    for (const PixelRegion& mark : marks) {
        const double side = longer_side(mark.box);
        const bool is_convex = mark.perimeter <= 2.1 * (mark.box.width() + mark.box.height() + 2);
        const bool is_column = mark.area > 0.5 * side * side && mark.area >= speck_area && is_convex;
        if (is_column || side > std::min(1.5 * metre, size / 10)) {
            walls.push_back(&mark);
        } else {
            lettering.push_back(place_of(mark));
        }
    }
    // Doorways of 3 m are closed, and wider ones only if they let most of the floor out.
    std::vector<PixelRegion> floors;
    const auto total = [](const std::vector<PixelRegion>& regions) {
        double area = 0;
        std::ranges::for_each(regions, [&](const PixelRegion& region) { area += region.area; });
        return area;
    };
    for (int reach = static_cast<int>(std::ceil(std::min(1.5 * metre, size / 8))); !walls.empty() && reach <= size / 4;
         reach = 2 * reach + 1) {
        std::vector<PixelRegion> wider = floors_within(walls, reach);
        if (total(wider) > 4 * total(floors)) {
            floors = std::move(wider);
        }
        if (total(floors) > size * size / 4) {
            break;
        }
    }
    if (floors.empty() || floors.front().area < 4 * speck_area) {
        throw Error{where, "the picture has no floor: its lines enclose nothing",
                    "draw the outer wall as a dark line on white, all the way round but for its doors"};
    }
    if (!lettering.empty()) {
        reporter.note(where, fmt::format("left out {} as lettering, at {}", counted(lettering.size(), "small mark"),
                                         listed(lettering, 30)));
    }
    std::vector<std::string> rooms;
    for (auto room = floors.begin() + 1; room != floors.end() && room->area > 2 * metre * metre; ++room) {
        rooms.push_back(place_of(*room));
    }
    if (!rooms.empty()) {
        reporter.warn(where,
                      fmt::format("left out {} with no opening to the largest floor, at {}",
                                  counted(rooms.size(), "space"), listed(rooms, 30)),
                      "leave a gap in the line for each door");
    }
    return building_of(floors.front(), [](const PixelRegion&) { return true; });
}

}  // namespace scenario::recognition
