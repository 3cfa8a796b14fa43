#include "libscenario/town/evacuation/passages.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "libscenario/base/geometry/box_grid.hpp"
#include "libscenario/town/evacuation/pavements.hpp"

namespace scenario::evacuation {
namespace {

constexpr double forecourt_radius = 3;
/// People step off the street at a shelter, so nobody is in the way there, and a metre takes this many times the flow.
constexpr double forecourt_gain = 2;
/// Ground that is further than this from a road's edge does not widen it.
constexpr double farthest_aside = 8;
/// Narrower roads widen no others. Where they overlap, it is mostly at a kink, which is no wider to walk through.
constexpr double narrowest_street = 3;
/// Where along a road its ground is measured. The middle comes first, since it settles most roads.
constexpr std::array cross_sections{0.5, 0.02, 0.98, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875};

/// A convex piece of paved ground, and the road that it belongs to.
struct Slab {
    std::array<Point, 4> corners;
    Index road{};
};

std::vector<Slab> slabs_of(const Setting& setting, const PlaceDetails& details) {
    std::vector<Slab> slabs;
    for (Index road = 0; road < setting.town.roads.size(); ++road) {
        if (const auto [from, to] = setting.town.roads[road].axis;
            from != to && setting.widths[road] >= narrowest_street) {
            const Point side = Point{from.y - to.y, to.x - from.x} * (setting.widths[road] / 2 / distance(from, to));
            slabs.push_back({{from - side, to - side, to + side, from + side}, road});
        }
    }
    for (const Pavement& pavement : find_pavements(setting, details)) {
        slabs.push_back({pavement.between, pavement.carriageway});
    }
    return slabs;
}

/// The stretch of the line through `centre` that lies in the slab, in metres along `across`.
std::optional<std::pair<double, double>> stretch_in(const Slab& slab, Point centre, Point across) {
    std::optional<std::pair<double, double>> stretch;
    Point before = slab.corners.back() - centre;
    for (const Point corner : slab.corners) {
        const Point after = corner - centre;
        if (const double a = cross(across, before), b = cross(across, after); (a < 0) != (b < 0)) {
            const double at = dot(before + (after - before) * (a / (a - b)), across);
            stretch =
                stretch ? std::pair{std::min(stretch->first, at), std::max(stretch->second, at)} : std::pair{at, at};
        }
        before = after;
    }
    return stretch;
}

class PavedGround {
public:
    PavedGround(const Setting& setting, const PlaceDetails& details)
        : m_setting{setting}, m_details{details}, m_slabs{slabs_of(setting, details)}, m_grid{boxes()} {}

    /// The unbroken width across a road, at a share of its length. It adds the other roads that make it up to `by`.
    double width_across(Index road, double share, std::vector<Index>& by) const {
        const auto [from, to] = m_setting.town.roads[road].axis;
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
                    const auto stretch = stretch_in(m_slabs[slab], beyond, way);
                    if (stretch && stretch->first <= 0 && stretch->second > 0.01 &&
                        m_details.level(other) == m_details.level(road)) {
                        edge = std::max(edge, before + 0.01 + stretch->second);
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
    const PlaceDetails& m_details;
    std::vector<Slab> m_slabs;
    BoxGrid m_grid;
};

}  // namespace

Passages::Passages(const Setting& setting, const PlaceDetails& details) : m_setting{setting} {
    const PavedGround ground{setting, details};
    std::vector<Index> by;
    for (Index road = 0; road < setting.town.roads.size(); ++road) {
        const auto& [from, to] = setting.town.roads[road].axis;
        const double own = setting.widths[road];
        m_lengths.push_back(setting.town.nodes.empty() ? setting.town.roads[road].surface / std::max(own, 1.0)
                                                       : distance(from, to));
        if (from == to || own == 0) {
            continue;
        }
        by.clear();
        double width = own + 2 * farthest_aside;
        // The path to a door is seldom covered at the door, and half of all roads are such paths.
        if (setting.graph.roads_at(setting.graph.junctions_of(road).back()).size() == 1) {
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

std::vector<Passage> Passages::of(const Conditions& conditions, std::span<const Shelter> shelters) const {
    const StreetGraph& graph = m_setting.graph;
    const auto is_whole = [&](Index road) { return conditions.widths[road] == m_setting.widths[road]; };
    std::vector<Passage> passages(m_lengths.size());
    const auto widen = [&](Index road, double width) {
        if (width > passages[road].width) {
            passages[road] = {width, width * m_lengths[road]};
        }
    };
    for (Index road = 0; road < passages.size(); ++road) {
        widen(road, conditions.widths[road]);
    }
    for (const auto& [road, width, by] : m_widenings) {
        widen(road, is_whole(road) && std::ranges::all_of(by, is_whole) ? width : 0);
    }

    const auto widen_path = [&](Index path, Index door) {
        const auto ends = graph.junctions_of(path);
        double street = 0;
        for (const Index other : graph.roads_at(ends.front() == door ? ends.back() : ends.front())) {
            street = std::max(street, other == path ? 0 : conditions.widths[other]);
        }
        const double gap = std::max(0.0, m_lengths[path] - street / 2);
        if (gap < forecourt_radius && is_whole(path) && conditions.widths[path] > 0) {
            const double mouth = 2 * std::sqrt(forecourt_radius * forecourt_radius - gap * gap);
            widen(path, std::min(forecourt_gain * mouth, 2 * street));
        }
    };
    for (const Shelter& shelter : shelters) {
        for (const Spot& door :
             shelter.kind == Shelter::Kind::building ? graph.entrances(shelter.place) : std::span<const Spot>{}) {
            if (door.junction != none && graph.roads_at(door.junction).size() == 1) {
                widen_path(graph.roads_at(door.junction).front(), door.junction);
            }
        }
    }
    return passages;
}

}  // namespace scenario::evacuation
