#include "libscenario/pedestrian/field/floor.hpp"

#include <scenario/field.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

#include "libscenario/base/geometry/region.hpp"

namespace scenario::field {
namespace {

/// An obstacle with no area is still a wall, and gets this much on each side.
constexpr double hairline_metres = 0.005;

Polygon in_metres(Polygon outline, const Layout& layout) {
    for (Point& point : outline) {
        point = point * *layout.metres_per_pixel;
    }
    return outline;
}

/// Without the points that move an outline by less than a hair. Hundreds of walls in every centimetre of a curve would
/// slow each question about the walls there.
Polygon thinned(const Polygon& outline) {
    constexpr double longest_chord_metres = 0.02;
    constexpr double hair_metres = 2e-4;
    constexpr std::size_t most_skipped = 64;
    Polygon kept;
    for (std::size_t from = 0, to = 1; from < outline.size(); from = to++) {
        kept.push_back(outline[from]);
        const auto fits = [&](const Segment& chord) {
            return distance(chord.from, chord.to) <= longest_chord_metres &&
                   std::all_of(&outline[from + 1], &outline[to + 1],
                               [&](Point point) { return distance(point, nearest_point(chord, point)) < hair_metres; });
        };
        while (to + 1 < outline.size() && to - from <= most_skipped && fits({outline[from], outline[to + 1]})) {
            ++to;
        }
    }
    return kept.size() * 2 < outline.size() ? thinned(kept) : kept;
}

Region floor_within(const Polygon& pixels, const std::vector<const Polygon*>& obstacles, const Layout& layout) {
    const Polygon contour = thinned(in_metres(pixels, layout));
    std::vector<Region> blocked;
    blocked.push_back(Region::hairlines(contour, hairline_metres));
    for (const Polygon* obstacle : obstacles) {
        const Polygon outline = thinned(in_metres(*obstacle, layout));
        blocked.emplace_back(outline);
        blocked.push_back(Region::hairlines(outline, hairline_metres));
    }
    std::erase_if(blocked, [](const Region& region) { return region.area() == 0; });
    return Region{contour}.without(Region::unite(std::move(blocked)));
}

}  // namespace

std::vector<Polygon> floor_rings(const Layout& layout) {
    const std::vector<const Polygon*> solid = obstacles(layout);
    std::vector<Region> floors;
    floors.push_back(floor_within(layout.contour, solid, layout));
    for (const Island& island : layout.islands) {
        // The contour's holes come first among the obstacles, and an island may lie in one.
        std::vector<const Polygon*> own(solid.begin() + std::ssize(layout.holes), solid.end());
        std::ranges::transform(island.holes, std::back_inserter(own), [](const Polygon& hole) { return &hole; });
        floors.push_back(floor_within(island.outline, own, layout));
    }
    const Region floor = floors.size() == 1 ? std::move(floors.front()) : Region::unite(std::move(floors));
    std::vector<Polygon> rings;
    for (Region::Piece& piece : floor.pieces()) {
        rings.push_back(std::move(piece.outline));
        rings.insert(rings.end(), piece.holes.begin(), piece.holes.end());
    }
    return rings;
}

}  // namespace scenario::field
