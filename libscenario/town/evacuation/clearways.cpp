#include "libscenario/town/evacuation/clearways.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "libscenario/base/geometry/box_grid.hpp"
#include "libscenario/town/evacuation/pavements.hpp"

namespace scenario::evacuation {
namespace {

/// People step off the street at a shelter, so nobody is in the way, and its 6 m take the flow of a road this wide.
constexpr double forecourt_width = 12;
/// Ground that is further than this from a road's edge does not widen it.
constexpr double farthest_aside = 8;
/// Narrower roads widen no others. Where they overlap, it is mostly at a kink, which is no wider to walk through.
constexpr double narrowest_street = 3;
/// Where along a road its ground is measured. The middle comes first, since it settles most roads.
constexpr std::array cross_sections{0.5, 0.02, 0.98, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875};

/// A piece of paved ground, and the road that it belongs to.
struct Slab {
    Polygon corners;
    Index road{};
};

std::vector<Slab> slabs_of(const Setting& setting) {
    std::vector<Slab> slabs;
    for (Index road = 0; road < setting.town.roads.size(); ++road) {
        // Polygons never overlap, so even a narrow one adds to its neighbour.
        if (setting.widths[road] >= (setting.town.roads[road].is_strip() ? narrowest_street : 1)) {
            slabs.push_back({setting.town.roads[road].outline, road});
        }
    }
    for (const Pavement& pavement : find_pavements(setting)) {
        slabs.push_back({{pavement.between.begin(), pavement.between.end()}, pavement.carriageway});
    }
    return slabs;
}

/// How many metres one can go from `start` along `way` before leaving the slab. It is 0 from outside.
double metres_within(const Slab& slab, Point start, Point way) {
    bool is_inside = false;
    double nearest = std::numeric_limits<double>::infinity();
    Point before = slab.corners.back() - start;
    for (const Point corner : slab.corners) {
        const Point after = corner - start;
        if (const double a = cross(way, before), b = cross(way, after); (a < 0) != (b < 0)) {
            if (const double at = dot(before + (after - before) * (a / (a - b)), way); at > 0) {
                is_inside = !is_inside;
                nearest = std::min(nearest, at);
            }
        }
        before = after;
    }
    return is_inside ? nearest : 0;
}

class PavedGround {
public:
    explicit PavedGround(const Setting& setting) : m_setting{setting}, m_slabs{slabs_of(setting)}, m_grid{boxes()} {}

    /// The unbroken width across a road, at a share of its length. It adds the other roads that make it up to `by`.
    double width_across(Index road, double share, std::vector<Index>& by) const {
        const auto [from, to] = m_setting.graph.axis(road);
        const Point centre = from + (to - from) * share;
        const Point across = Point{from.y - to.y, to.x - from.x} / distance(from, to);
        const double half = m_setting.widths[road] / 2;
        double width = 0;
        for (const Point way : {across, across * -1}) {
            double edge = half;
            for (double before = 0; edge > before && edge < half + farthest_aside;) {
                before = edge;
                const Point beyond = centre + way * (before + 0.01);
                m_grid.each({beyond, beyond}, [&](Index slab) {
                    const Index other = m_slabs[slab].road;
                    const bool is_given_up = m_setting.graph.widening(other) < 0;
                    const double further = is_given_up ? 0 : metres_within(m_slabs[slab], beyond, way);
                    if (further > 0.01 && m_setting.town.details.level(other) == m_setting.town.details.level(road)) {
                        edge = std::max(edge, before + 0.01 + further);
                        by.push_back(other);
                    }
                });
            }
            width += std::min(edge, half + farthest_aside);
        }
        return width;
    }

private:
    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> all(m_slabs.size());
        for (std::size_t slab = 0; slab < all.size(); ++slab) {
            std::ranges::for_each(m_slabs[slab].corners, [&](Point corner) { all[slab].include(corner); });
        }
        return all;
    }

    const Setting& m_setting;
    std::vector<Slab> m_slabs;
    BoxGrid m_grid;
};

}  // namespace

Clearways::Clearways(const Setting& setting) : m_setting{setting} {
    const PavedGround ground{setting};
    std::vector<Index> by;
    for (Index road = 0; road < setting.town.roads.size(); ++road) {
        const auto& [from, to] = setting.graph.axis(road);
        const double own = setting.widths[road];
        if (from == to || own == 0) {
            continue;
        }
        by.clear();
        double width = own + 2 * farthest_aside;
        // The path to a door is seldom covered at the door, and half of all roads are such paths.
        if (setting.graph.is_dead_end(road)) {
            width = ground.width_across(road, 0.98, by);
        }
        for (const auto* share = cross_sections.begin(); share != cross_sections.end() && width > own; ++share) {
            width = std::min(width, ground.width_across(road, *share, by));
        }
        if (width > own) {
            std::ranges::sort(by);
            m_widenings.push_back({road, width, {by.begin(), std::unique(by.begin(), by.end())}});
        }
    }
}

void Clearways::widen(Index road, double width, std::vector<Clearway>& clearways) const {
    if (width > clearways[road].width) {
        clearways[road] = {width, width * m_setting.graph.length(road)};
    }
}

void Clearways::add_forecourt(const Shelter& shelter, const Spot& door, const Aftermath& aftermath,
                              std::vector<Clearway>& clearways) const {
    const Index path = m_setting.forecourt(shelter, door).path;
    const Index last = m_setting.graph.door_path(door) != none ? path : door.road;
    if (last == none || aftermath.widths[last] == 0) {
        return;
    }
    const std::vector<Index> streets = path != none ? m_setting.graph.neighbours(path) : std::vector{last};
    double street = 0;
    for (const Index road : streets) {
        street = std::max(street, aftermath.widths[road]);
    }
    const double width = std::min(forecourt_width, 2 * street);
    widen(last, width, clearways);
    // On a modern map, those who come from the two sides meet in one polygon, where a legacy map has only a node.
    for (const Index road : door.road != none ? streets : std::vector<Index>{}) {
        widen(road, std::min(width, 2 * aftermath.widths[road]), clearways);
    }
}

std::vector<Clearway> Clearways::of(const Aftermath& aftermath, std::span<const Shelter> shelters) const {
    std::vector<Clearway> clearways(m_setting.widths.size());
    for (Index road = 0; road < clearways.size(); ++road) {
        widen(road, aftermath.widths[road], clearways);
    }
    for (const auto& [road, width, by] : m_widenings) {
        double share_left = aftermath.widths[road] > 0 ? 1 : 0;
        for (const Index other : by) {
            share_left = std::min(share_left, aftermath.widths[other] / m_setting.widths[other]);
        }
        widen(road, aftermath.widths[road] + (width - m_setting.widths[road]) * share_left, clearways);
    }
    for (const Shelter& shelter : shelters) {
        for (const Spot& door : shelter.kind == Shelter::Kind::building ? m_setting.graph.entrances(shelter.place)
                                                                        : std::span<const Spot>{}) {
            add_forecourt(shelter, door, aftermath, clearways);
        }
    }
    return clearways;
}

}  // namespace scenario::evacuation
