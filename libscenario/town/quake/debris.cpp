#include "libscenario/town/quake/debris.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "libscenario/base/geometry/box_grid.hpp"
#include "libscenario/base/geometry/segments.hpp"
#include "libscenario/town/map/street_graph.hpp"

namespace scenario::quake {
namespace {

/// A road seen along its length: x runs with it, and y to its left.
struct RoadFrame {
    Point origin;
    Point along;
    double from{};
    double to{};
    double width{};
    const Polygon* shape{};  ///< Null for a strip.
    double widening{};       ///< Beyond the shape, on both sides together.

    [[nodiscard]] Point local(Point point) const { return {dot(point - origin, along), cross(along, point - origin)}; }
};

/// Absent for a road with no length.
std::optional<RoadFrame> frame_of(const Town& town, const StreetGraph& graph, std::size_t index) {
    // A wall that only touches the end of a road does not stand beside it.
    constexpr double end_margin = 0.05;
    const Segment& axis = graph.axis(index);
    const double length = distance(axis.from, axis.to);
    if (length == 0) {
        return std::nullopt;
    }
    RoadFrame frame{axis.from, (axis.to - axis.from) / length, 0, length, graph.width(index)};
    frame.shape = town.roads[index].is_strip() ? nullptr : &town.roads[index].outline;
    frame.widening = graph.widening(index);
    frame.from += end_margin;
    frame.to -= end_margin;
    return frame.from < frame.to ? std::optional{frame} : std::nullopt;
}

double distance_between(const Segment& wall, const Polygon& shape) {
    double least = std::min(distance(wall.from, nearest_point(shape, wall.from)),
                            distance(wall.to, nearest_point(shape, wall.to)));
    for (const Point corner : shape) {
        least = std::min(least, distance(corner, nearest_point(wall, corner)));
    }
    return least;
}

void add_frontages(const RoadFrame& road, const Town::Building& building, std::uint32_t index, double reach,
                   std::vector<Debris::Frontage>& frontages) {
    constexpr float far = std::numeric_limits<float>::max();
    std::array<Debris::Frontage, 2> sides{{{index, false, far, far, -far}, {index, true, far, far, -far}}};
    Point before = road.local(building.outline.back());
    for (const Point corner : building.outline) {
        Point end = road.local(corner);
        Point start = std::exchange(before, end);
        if (start.x > end.x) {
            std::swap(start, end);
        }
        if (end.x < road.from || start.x > road.to) {
            continue;
        }
        const auto at = [&](double x) { return start + (end - start) * ((x - start.x) / (end.x - start.x)); };
        const Segment wall{start.x < road.from ? at(road.from) : start, end.x > road.to ? at(road.to) : end};
        double gap = std::max(0.0, std::min(std::abs(wall.from.y), std::abs(wall.to.y)) - road.width / 2);
        if (road.shape != nullptr) {
            const auto on_map = [&](Point point) {
                return road.origin + road.along * point.x + Point{-road.along.y, road.along.x} * point.y;
            };
            // Debris that covers only a bulge of the polygon takes nothing from its width.
            gap =
                std::max(gap, distance_between({on_map(wall.from), on_map(wall.to)}, *road.shape) - road.widening / 2);
        } else if (wall.from.y * wall.to.y < 0) {
            gap = -road.width;
        }
        if (gap < reach) {
            auto& side = sides.at(wall.from.y + wall.to.y > 0 ? 1 : 0);
            side.gap = std::min(side.gap, static_cast<float>(gap));
            side.from = std::min(side.from, static_cast<float>(wall.from.x));
            side.to = std::max(side.to, static_cast<float>(wall.to.x));
        }
    }
    std::ranges::copy_if(sides, std::back_inserter(frontages), [](const auto& side) { return side.gap < far; });
}

}  // namespace

double Debris::throw_of(const Town::Building& building, double metres_per_floor) {
    return metres_per_floor * std::clamp(building.floors, 1, 200);
}

Debris::Debris(const Town& town, DebrisReach reach) : m_reach{reach} {
    if (town.roads.empty()) {
        return;
    }
    const StreetGraph graph{town};
    std::vector<Box> reaches(town.buildings.size());
    for (std::size_t i = 0; i < reaches.size(); ++i) {
        if (town.details.use(i) != BuildingUse::none) {
            reaches[i] = grown(bounding_box(town.buildings[i].outline), throw_of(town.buildings[i], reach.most));
        }
    }
    const BoxGrid grid{std::move(reaches)};
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        if (const auto frame = frame_of(town, graph, road); frame && town.details.level(road) >= 0) {
            const Box ground = grown(bounding_box(town.roads[road].outline), std::max(0.0, frame->widening / 2));
            grid.each(ground, [&](std::uint32_t building) {
                const std::size_t before = m_frontages.size();
                add_frontages(*frame, town.buildings[building], building,
                              throw_of(town.buildings[building], reach.most), m_frontages);
                // Those who can still walk are taken to climb out over their own building's debris.
                if (m_frontages.size() > before && graph.leads_only_to(road, building)) {
                    m_frontages.resize(before);
                }
            });
        }
        m_widths.push_back(static_cast<float>(graph.width(road)));
        m_starts.push_back(m_frontages.size());
    }
}

std::vector<Damage::Road> Debris::harmed_roads(const std::vector<float>& throws) const {
    std::vector<Damage::Road> roads;
    std::vector<std::pair<const Frontage*, float>> heaps;
    for (std::uint32_t road = 0; road < m_widths.size(); ++road) {
        heaps.clear();
        float covered = 0;
        for (const Frontage& front :
             std::span{m_frontages}.subspan(m_starts[road], m_starts[road + 1] - m_starts[road])) {
            const float depth = throws[front.building] - front.gap;
            if (throws[front.building] == 0 || depth <= 0) {
                continue;
            }
            covered = std::max(covered, depth);
            for (const auto& [other, other_depth] : heaps) {
                if (other->on_left != front.on_left && other->from <= front.to && front.from <= other->to) {
                    covered = std::max(covered, depth + other_depth);
                }
            }
            heaps.emplace_back(&front, depth);
        }
        if (covered >= 0.01F) {
            // In whole centimetres, as the table has them.
            const double left = std::round(100.0 * std::max(0.0F, m_widths[road] - covered)) / 100;
            roads.push_back({road, left < least_passable_width, static_cast<float>(left)});
        }
    }
    return roads;
}

}  // namespace scenario::quake
