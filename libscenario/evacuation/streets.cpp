#include <scenario/evacuation.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "libscenario/core/words.hpp"
#include "libscenario/evacuation/refuges.hpp"
#include "libscenario/geometry/region.hpp"
#include "libscenario/town/street_graph.hpp"

namespace scenario {
namespace {

constexpr double street_metres_per_pixel = 0.1;
constexpr double refuge_reach = 3;
/// A road is given at least this width, and a dead end goes on by half of it, so that a body fits on every node.
constexpr double least_width = 1;
/// Smaller holes are slivers between the pieces of a junction, in m².
constexpr double least_hole = 0.25;

Polygon disc(Point centre, double radius, int corners) {
    Polygon outline;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        outline.push_back(centre + Point{std::cos(angle), std::sin(angle)} * radius);
    }
    return outline;
}

bool is_strip(const Town::Road& road) {
    return road.axis.from != road.axis.to;
}

/// A legacy road's rectangle, `extra` larger on each side, or a modern road's own outline.
Polygon surface_of(const Town::Road& road, double extra) {
    if (!is_strip(road)) {
        return road.outline;
    }
    const auto& [from, to] = road.axis;
    const Point along = (to - from) / distance(from, to);
    const Point side = Point{-along.y, along.x} * (std::max(road.width, least_width) / 2 + extra);
    return {from - along * extra - side, to + along * extra - side, to + along * extra + side,
            from - along * extra + side};
}

/// The roads, and at each node the hull of their ends, which fills the wedge outside a bend.
Region::Piece street_surface(const Town& town, Reporter& reporter) {
    std::vector<Region> parts;
    const StreetGraph graph{town};
    std::vector<Polygon> junctions(graph.junction_count());
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        const Polygon surface = surface_of(town.roads[road], 0.002);
        parts.emplace_back(surface);
        if (const auto ends = graph.junctions_of(road); is_strip(town.roads[road])) {
            junctions[ends[0]].insert(junctions[ends[0]].end(), {surface[0], surface[3]});
            junctions[ends[1]].insert(junctions[ends[1]].end(), {surface[1], surface[2]});
        }
    }
    for (std::size_t junction = 0; junction < junctions.size(); ++junction) {
        if (Polygon& corners = junctions[junction]; !corners.empty()) {
            std::ranges::copy(disc(graph.position(junction), least_width / 2, 4), std::back_inserter(corners));
            parts.push_back(Region::convex_hull(corners));
        }
    }
    auto pieces = Region::unite(std::move(parts)).pieces();
    if (pieces.empty()) {
        throw Error{"the map has no roads to walk on"};
    }
    if (pieces.size() > 1) {
        reporter.warn(
            {}, fmt::format("the roads fall into {} separate parts, and only the largest is floor", pieces.size()),
            "people in the others are cut off");
    }
    auto& largest = *std::ranges::max_element(pieces, {}, [](const auto& piece) { return signed_area(piece.outline); });
    std::erase_if(largest.holes, [](const Polygon& hole) { return -signed_area(hole) < least_hole; });
    return std::move(largest);
}

/// Between map metres, with y north, and pixels, with y south.
class MapToPixels {
public:
    explicit MapToPixels(const Town& town) : m_box{bounding_box(town)} {
        constexpr double border = 5;
        m_box = {{std::floor(m_box.min.x - border), std::floor(m_box.min.y - border)},
                 {std::ceil(m_box.max.x + border), std::ceil(m_box.max.y + border)}};
    }

    [[nodiscard]] Polygon pixels(Polygon outline) const {
        const auto rounded = [](double metres) { return std::round(metres / street_metres_per_pixel * 100) / 100; };
        for (Point& point : outline) {
            point = {rounded(point.x - m_box.min.x), rounded(m_box.max.y - point.y)};
        }
        return outline;
    }

    void describe(Layout& layout, const Georeference& georeference) const {
        const Point origin = georeference.crs.empty() ? Point{} : georeference.origin;
        layout.metres_per_pixel = street_metres_per_pixel;
        layout.image_size = {std::llround(m_box.width() / street_metres_per_pixel),
                             std::llround(m_box.height() / street_metres_per_pixel)};
        layout.crs = georeference.crs;
        layout.geotransform = {origin.x + m_box.min.x,  street_metres_per_pixel, 0, origin.y + m_box.max.y, 0,
                               -street_metres_per_pixel};
    }

private:
    Box m_box;
};

/// The piece of open road within reach of a door that is nearest to it, in pixels. Empty if there is none.
Polygon doorstep(const Layout& layout, const Polygon& reach) {
    const Box box = bounding_box(reach);
    Region open = Region{reach}.within(Region{layout.contour});
    for (const Polygon* obstacle : obstacles(layout)) {
        const Box other = bounding_box(*obstacle);
        if (other.min.x < box.max.x && box.min.x < other.max.x && other.min.y < box.max.y && box.min.y < other.max.y) {
            open = open.without(Region{*obstacle});
        }
    }
    auto pieces = open.pieces();
    std::erase_if(pieces, [](const auto& piece) {
        return signed_area(piece.outline) * std::pow(street_metres_per_pixel, 2) < least_hole;
    });
    const auto gap = [door = centroid(reach)](const Region::Piece& piece) {
        return contains(piece.outline, door) ? 0 : distance(door, nearest_point(piece.outline, door));
    };
    return pieces.empty() ? Polygon{} : std::ranges::min(pieces, {}, gap).outline;
}

Layer blocked_layer(const Town& town, const TownIndex& index, const std::vector<PlaceId>& blocked,
                    const MapToPixels& image) {
    Layer layer{.name = "blocked", .colour = {215, 25, 28}};
    for (const PlaceId id : blocked) {
        const auto road = index.road(id);
        if (!road) {
            throw Error{fmt::format("only roads can be blocked, but {} is {}", id, index.describe(id))};
        }
        // A little larger than the road, so that no sliver of it stays open.
        layer.shapes.push_back({image.pixels(surface_of(town.roads[*road], 0.05)), std::to_string(id), true});
    }
    return layer;
}

}  // namespace

Layout street_layout(const Town& town, const Scenario& scenario, const std::vector<PlaceId>& blocked,
                     Reporter& reporter) {
    const auto refuges = refuges_of(scenario);
    if (refuges.empty()) {
        throw Error{"the scenario has no refuge to walk to", "add a line Refuge=ID, or let gisini-gen choose refuges"};
    }
    const TownIndex index{town};
    const auto surface = street_surface(town, reporter);
    const MapToPixels image{town};
    Layout layout{.contour = image.pixels(surface.outline)};
    image.describe(layout, town.georeference);
    for (const auto& hole : surface.holes) {
        layout.holes.push_back(image.pixels(hole));
    }
    if (!blocked.empty()) {
        layout.objects.push_back(blocked_layer(town, index, blocked, image));
    }

    Layer buildings{.name = "buildings", .colour = {190, 180, 165}, .fill = false};
    Layer shelters{.name = std::string{refuge_layer}, .colour = {110, 200, 140}};
    Goal goal{std::string{refuge_goal}};
    for (const auto& building : town.buildings) {
        const bool is_refuge = std::ranges::binary_search(refuges, building.id);
        const Polygon outline = building.outline.size() >= 3 ? building.outline : disc(building.position, 1, 4);
        (is_refuge ? shelters : buildings).shapes.push_back({image.pixels(outline), std::to_string(building.id), true});
        if (!is_refuge) {
            continue;
        }
        const std::size_t areas_before = goal.areas.size();
        for (const Point door : building.entrances) {
            if (Polygon area = doorstep(layout, image.pixels(disc(door, refuge_reach, 32))); !area.empty()) {
                goal.areas.push_back(std::move(area));
            }
        }
        if (goal.areas.size() == areas_before) {
            reporter.warn({}, fmt::format("no open road leads to refuge {}, so nobody walks there", building.id));
        }
    }
    if (goal.areas.empty()) {
        throw Error{fmt::format("no open road leads to any of the {}", counted(refuges.size(), "refuge")),
                    "block fewer roads, or add a refuge"};
    }
    layout.items = {std::move(buildings), std::move(shelters)};
    layout.goals = {std::move(goal)};
    return layout;
}

}  // namespace scenario
