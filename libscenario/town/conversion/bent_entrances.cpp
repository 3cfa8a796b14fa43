#include <algorithm>
#include <array>
#include <limits>
#include <queue>
#include <unordered_map>

#include "libscenario/town/conversion/entrances.hpp"
#include "libscenario/town/conversion/triangulation.hpp"

// The cheapest way from a building to a street, by the corners and the middles of the sides of a triangulation.

namespace scenario::conversion {

namespace {

// What a metre costs, against one in the open. A passage along a party wall cuts no building in two.
constexpr double cramped_cost = 3;
constexpr double party_wall_cost = 15;
constexpr double indoor_cost = 60;
constexpr double shared_cost = 0.5;

constexpr std::size_t links_to_try = 3;

/// A vertex v is 2v, and the middle of an edge e is 2e + 1, by the lower of its two directions.
using Waypoint = std::uint64_t;
constexpr Waypoint no_waypoint = std::numeric_limits<Waypoint>::max();

class BentEntranceFinder {
public:
    BentEntranceFinder(const Surroundings& town, const std::vector<std::size_t>& enclosed)
        : m_town{town}, m_mesh{extent_of(town.outlines), town.outlines.size()} {
        const auto paint = [&](std::size_t building) {
            m_mesh.paint(town.outlines[building], building + 1, [](Label) { return true; });
        };
        for (std::size_t i = 0; i < town.outlines.size(); ++i) {
            if (!town.outlines[i].empty() && !std::ranges::binary_search(enclosed, i)) {
                paint(i);
            }
        }
        // Painted last, these keep their walls where outlines overlap.
        std::ranges::for_each(enclosed, paint);
        m_walls.resize(town.outlines.size() + 1);
        for (Edge edge = 0; edge < 3 * m_mesh.triangle_count(); ++edge) {
            if (m_mesh.left(edge) != 0 && m_mesh.is_border(edge)) {
                m_walls[m_mesh.left(edge)].push_back(edge);
            }
        }
    }

    std::optional<Entrance> find(std::size_t building) {
        m_building = building;
        m_steps.clear();
        m_queue = {};
        for (const Edge wall : m_walls[building + 1]) {
            offer(middle_of(wall), m_mesh.length(wall) < 2 * metre ? 8 * metre : 0, no_waypoint);
            offer(corner_of(wall), 10 * metre, no_waypoint);
        }
        Ending best;
        while (!m_queue.empty() && -m_queue.top().first < best.cost) {
            const auto [saving, at] = m_queue.top();
            m_queue.pop();
            if (saving >= saving_of(m_steps.at(at))) {
                try_ending(at, best);
                go_on_from(at);
            }
        }
        return best.last != no_waypoint ? std::optional{finish(std::move(best))} : std::nullopt;
    }

private:
    struct Step {
        double cost{std::numeric_limits<double>::infinity()};
        Waypoint before{no_waypoint};
        double rate{};        ///< What a metre costs there.
        double least_rest{};  ///< The rest of the way costs at least this. It keeps the search near the building.
    };

    /// The rest of the way from a waypoint: straight to a street, or along an earlier entrance.
    struct Ending {
        double cost{std::numeric_limits<double>::infinity()};
        Waypoint last{no_waypoint};
        Entrance entrance;
    };

    static Box extent_of(const std::vector<Polygon>& outlines) {
        Box box;
        for (const Polygon& outline : outlines) {
            std::ranges::for_each(outline, [&](Point point) { box.include(point); });
        }
        return box_of({box.min, box.max}, 10 * metre);
    }

    [[nodiscard]] Waypoint corner_of(Edge edge) const { return 2 * Waypoint{m_mesh.from(edge)}; }
    [[nodiscard]] Waypoint middle_of(Edge edge) const { return 2 * Waypoint{std::min(edge, m_mesh.twin(edge))} + 1; }

    [[nodiscard]] Point point_at(Waypoint at) const {
        const auto index = static_cast<std::uint32_t>(at / 2);
        return at % 2 == 0 ? m_mesh.point(index)
                           : rounded(middle(m_mesh.segment(index).from, m_mesh.segment(index).to));
    }

    /// By how near the way comes to the walls of other buildings.
    [[nodiscard]] double rate_along(const Segment& way) const {
        if (!m_town.obstacle_to(way, m_building, elbow_room)) {
            return 1;
        }
        return m_town.obstacle_to(way, m_building, doorstep / 2) ? party_wall_cost : cramped_cost;
    }

    /// As if an earlier entrance led straight from the point to the nearest street.
    [[nodiscard]] double least_cost_from(Point point) const {
        double least = std::numeric_limits<double>::infinity();
        for (const std::size_t link : m_town.links.nearest({point, point}, links_to_try)) {
            least = std::min(least, gap(m_town.network.axis(m_town.network.links[link]), point));
        }
        return shared_cost * least;
    }

    /// The queue gives the greatest first.
    static double saving_of(const Step& step) { return -(step.cost + step.least_rest); }

    Step& step_at(Waypoint at) {
        const auto [known, is_new] = m_steps.try_emplace(at);
        if (is_new) {
            const Point point = point_at(at);
            known->second.rate = rate_along({point, point});
            known->second.least_rest = least_cost_from(point);
        }
        return known->second;
    }

    void offer(Waypoint at, double cost, Waypoint before) {
        if (Step& step = step_at(at); cost < step.cost) {
            step.cost = cost;
            step.before = before;
            m_queue.emplace(saving_of(step), at);
        }
    }

    void go_on_from(Waypoint at) {
        const Step here = m_steps.at(at);
        const auto cross_triangle = [&](Edge first) {
            const Label label = m_mesh.left(first);
            for (Edge side = first; label != m_building + 1; side = Triangulation::next(side)) {
                for (const Waypoint next : {corner_of(side), middle_of(side)}) {
                    if (next != at && m_mesh.well_inside(point_at(next))) {
                        const double rate = label != 0 && !share_wall(first / 3, at, next)
                                                ? indoor_cost
                                                : (here.rate + step_at(next).rate) / 2;
                        offer(next, here.cost + rate * distance(point_at(at), point_at(next)), at);
                    }
                }
                if (Triangulation::next(side) == first) {
                    break;
                }
            }
        };
        const auto index = static_cast<std::uint32_t>(at / 2);
        if (at % 2 == 0) {
            m_mesh.around(index, cross_triangle);
        } else {
            cross_triangle(index);
            cross_triangle(m_mesh.twin(index));
        }
    }

    [[nodiscard]] bool share_wall(Triangle triangle, Waypoint a, Waypoint b) const {
        for (Edge side = 3 * triangle; side < 3 * triangle + 3; ++side) {
            const std::array along{corner_of(side), middle_of(side), corner_of(Triangulation::next(side))};
            if (m_mesh.is_border(side) && std::ranges::count(along, a) > 0 && std::ranges::count(along, b) > 0) {
                return true;
            }
        }
        return false;
    }

    void try_ending(Waypoint at, Ending& best) const {
        const Step& step = m_steps.at(at);
        if (step.before == no_waypoint) {
            return;
        }
        if (const auto earlier = m_bends.find(at); earlier != m_bends.end()) {
            const Entrance& shared = earlier->second;
            if (const double cost = step.cost + shared_cost * distance(shared.foot, point_at(at)); cost < best.cost) {
                best = {cost, at, shared};
            }
            return;
        }
        const Point point = point_at(at);
        for (const std::size_t link : m_town.links.nearest({point, point}, links_to_try)) {
            const Entrance entrance = m_town.station_near(link, point);
            const Segment way{point, entrance.foot};
            const double length = distance(way.from, way.to);
            if (step.cost + length >= best.cost || side_near(m_town.outlines[m_building], way, 2)) {
                continue;
            }
            // The waypoint itself may be on a wall.
            const Segment onward{point + heading(point, way.to) * std::min(length, elbow_room), way.to};
            const double rate = rate_along(onward);
            const bool indoors = rate == party_wall_cost || m_town.is_indoors(onward.from);
            if (const double cost = step.cost + length * (indoors ? indoor_cost : rate); cost < best.cost) {
                best = {cost, at, entrance};
            }
        }
    }

    /// Whether the way between two of its points may be straight: it has as much room then, or was nearly so anyway.
    [[nodiscard]] bool may_skip(const std::vector<Point>& points, std::size_t from, std::size_t to) const {
        const Segment way{points[from], points[to]};
        if (side_near(m_town.outlines[m_building], way, 2)) {
            return false;
        }
        const double rate = rate_along(way);
        double worst = 1;
        bool is_straight = true;
        for (std::size_t i = from; i < to; ++i) {
            worst = std::max(worst, rate_along({points[i], points[i + 1]}));
            is_straight = is_straight && gap(way, points[i]) < 250;
        }
        return rate <= worst && (is_straight || (rate < party_wall_cost && !m_town.is_indoors(way.from)));
    }

    /// Just outside the wall that a waypoint is on.
    [[nodiscard]] Point door_at(Waypoint at, Point next) const {
        Point outward = heading(point_at(at), next);
        if (const auto edge = static_cast<Edge>(at / 2); at % 2 == 1) {
            const auto [from, to] = m_mesh.segment(m_mesh.left(edge) == m_building + 1 ? edge : m_mesh.twin(edge));
            outward = left_of(heading(to, from));
        }
        return rounded(point_at(at) + outward * doorstep);
    }

    Entrance finish(Ending ending) {
        Entrance& entrance = ending.entrance;
        std::vector<Waypoint> waypoints;
        std::vector<Point> points;
        if (entrance.path.empty()) {
            waypoints.push_back(no_waypoint);
            points.push_back(entrance.foot);
        }
        for (Waypoint at = ending.last; at != no_waypoint; at = m_steps.at(at).before) {
            waypoints.push_back(at);
            points.push_back(point_at(at));
        }
        points.back() = door_at(waypoints.back(), points[points.size() - 2]);
        for (std::size_t from = 0, to = 0; from + 1 < points.size(); from = to) {
            constexpr std::size_t most_skipped = 40;
            for (to = std::min(points.size() - 1, from + most_skipped); to > from + 1 && !may_skip(points, from, to);) {
                --to;
            }
            if (points[to] == points[from]) {
                continue;
            }
            const Segment way{points[from], points[to]};
            entrance.is_passage =
                entrance.is_passage || m_town.obstacle_to(way, m_building, 2) || m_town.is_indoors(way.from);
            entrance.path.push_back(way.to);
            if (to + 1 < points.size()) {
                m_bends.try_emplace(waypoints[to], entrance);
            }
        }
        return std::move(entrance);
    }

    const Surroundings& m_town;
    Triangulation m_mesh;                            ///< A building's label is its index plus 1.
    std::vector<std::vector<Edge>> m_walls;          ///< For each label.
    std::unordered_map<Waypoint, Entrance> m_bends;  ///< The earlier entrances, up to each of their bends.

    // Of the present search.
    std::size_t m_building{};
    std::unordered_map<Waypoint, Step> m_steps;
    std::priority_queue<std::pair<double, Waypoint>> m_queue;
};

}  // namespace

void add_bent_entrances(const Surroundings& town, std::vector<std::optional<Entrance>>& entrances) {
    std::vector<std::size_t> enclosed;
    for (std::size_t i = 0; i < entrances.size(); ++i) {
        if (!entrances[i] && !town.outlines[i].empty()) {
            enclosed.push_back(i);
        }
    }
    if (enclosed.empty()) {
        return;
    }
    BentEntranceFinder finder{town, enclosed};
    for (const std::size_t building : enclosed) {
        entrances[building] = finder.find(building);
    }
}

}  // namespace scenario::conversion
