#include "libscenario/town/conversion/map_outline.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "libscenario/base/geometry/region.hpp"
#include "libscenario/town/conversion/plane.hpp"

namespace scenario::conversion {
namespace {

Polygon first_outline(const Region& region) {
    const auto pieces = region.pieces();
    return pieces.empty() ? Polygon{} : pieces.front().outline;
}

Polygon hull_of_corners(std::vector<Point> corners) {
    if (corners.empty()) {
        return {};
    }
    // GEOS is slow on a city's corners, so those within the polygon of the eight outermost are left out.
    constexpr std::array<Point, 8> directions{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    Polygon outermost(directions.size(), corners.front());
    for (const Point corner : corners) {
        for (std::size_t i = 0; i < directions.size(); ++i) {
            outermost[i] = dot(corner - outermost[i], directions.at(i)) > 0 ? corner : outermost[i];
        }
    }
    std::erase_if(corners, [&](Point corner) { return contains(outermost, corner); });
    corners.insert(corners.end(), outermost.begin(), outermost.end());
    return first_outline(Region::convex_hull(corners));
}

/// The outlines of the ground that the parts cover or enclose, without what is too narrow to be a block of houses.
std::vector<Polygon> blocks_of(std::vector<Region> parts) {
    constexpr double narrowest_block = 50;
    std::vector<Polygon> blocks;
    for (const Region::Piece& filled : Region::unite(std::move(parts)).pieces()) {
        const Region wide = Region{filled.outline}.buffered(-narrowest_block / 2).buffered(narrowest_block / 2 + 1);
        for (Region::Piece& piece : wide.pieces()) {
            blocks.push_back(std::move(piece.outline));
        }
    }
    return blocks;
}

}  // namespace

MapOutline outline_of_map(const Town& town) {
    constexpr double near_buildings = 50;
    std::vector<Point> corners;
    for (const Town::Building& building : town.buildings) {
        corners.insert(corners.end(), building.outline.begin(), building.outline.end());
    }
    corners = hull_of_corners(std::move(corners));
    const Polygon core = corners.empty() ? Polygon{} : first_outline(Region{corners}.buffered(near_buildings));
    std::vector<Point> far_corners;
    std::vector<Region> parts;
    for (const Town::Road& road : town.roads) {
        const std::size_t far_before = far_corners.size();
        const auto add = [&](Point corner) {
            (core.empty() || contains(core, corner) ? corners : far_corners).push_back(corner);
        };
        if (road.is_strip() && !town.buildings.empty()) {
            add(road.axis.from);
            add(road.axis.to);
        } else {
            std::ranges::for_each(road.outline, add);
        }
        if (far_corners.size() > far_before) {
            parts.emplace_back(road.is_strip() ? capped_strip(road.axis, std::max(road.width, 1.0)) : road.outline);
        }
    }
    corners = hull_of_corners(std::move(corners));
    if (far_corners.empty()) {
        return {corners, corners};
    }
    parts.emplace_back(core);
    const std::vector<Polygon> blocks = blocks_of(std::move(parts));
    std::vector<Point> built = corners;
    for (const Point corner : far_corners) {
        corners.push_back(corner);
        if (std::ranges::any_of(blocks, [&](const Polygon& block) { return contains(block, corner); })) {
            built.push_back(corner);
        }
    }
    return {hull_of_corners(std::move(corners)), hull_of_corners(std::move(built))};
}

}  // namespace scenario::conversion
