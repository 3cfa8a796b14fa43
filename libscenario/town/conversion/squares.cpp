// A map has only lines to walk on, so a square becomes a few paths: just enough that no walk between two of its ways
// in is much longer than the shortest one over the open square.

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <optional>

#include "libscenario/town/conversion/box_index.hpp"
#include "libscenario/town/conversion/network.hpp"
#include "libscenario/town/conversion/polygons.hpp"

namespace scenario::conversion {
namespace {

constexpr double largest_detour = 1.25;
/// A street that comes this near to a square leads into it.
constexpr double square_reach = 0.3 * metre;
/// Paths turn this far from a corner.
constexpr double corner_clearance = 1.5 * metre;
/// The work grows with the cube of the points, so a square with more is followed round its outline.
constexpr std::size_t most_square_points = 400;
constexpr std::size_t most_square_corners = 2000;

bool is_on_ring(const Polygon& ring, Point point, double margin) {
    return distance(point, nearest_point(ring, point)) <= margin;
}

bool is_in_square(const Survey::Square& square, Point point) {
    return contains(square.street.points, point) || is_on_ring(square.street.points, point, square_reach);
}

/// A square without its holes and the buildings on it.
class OpenArea {
public:
    OpenArea(const Survey::Square& square, const std::vector<const Polygon*>& buildings) : m_square{square} {
        m_obstacles = buildings;
        for (const Polygon& hole : square.holes) {
            m_obstacles.push_back(&hole);
        }
        add_walls(square.street.points, -1);
        for (const Polygon* obstacle : m_obstacles) {
            add_walls(*obstacle, 1);
        }
    }

    [[nodiscard]] std::size_t wall_count() const { return m_walls.size(); }

    [[nodiscard]] bool holds(Point point) const {
        return is_in_square(m_square, point) && std::ranges::none_of(m_obstacles, [&](const Polygon* ring) {
                   return contains(*ring, point) && !is_on_ring(*ring, point, square_reach);
               });
    }

    [[nodiscard]] bool is_clear(Point from, Point to) const {
        const Point inset = heading(from, to) * std::min(square_reach, distance(from, to) / 2);
        const Segment way{from + inset, to - inset};
        const Box reach = box_of(way);
        const auto blocks = [&](const Segment& wall) {
            // A way along a wall may cross it by a rounding error.
            return overlap(reach, box_of(wall)) && cross_each_other(way, wall) &&
                   std::max(gap(way, wall.from), gap(way, wall.to)) > 20;
        };
        return std::ranges::none_of(m_walls, blocks) && holds(middle(from, to)) &&
               holds(middle(from, middle(from, to))) && holds(middle(to, middle(from, to)));
    }

    /// Where a shortest way may turn.
    [[nodiscard]] std::vector<Point> turns() const {
        std::vector<Point> kept;
        for (const Point turn : m_turns) {
            if (std::ranges::none_of(kept, [&](Point other) { return distance(turn, other) < metre; }) && holds(turn)) {
                kept.push_back(turn);
            }
        }
        return kept;
    }

private:
    /// `side` is 1 if people walk outside the ring, and -1 if inside.
    void add_walls(Polygon ring, double side) {
        ring.erase(std::ranges::unique(ring).begin(), ring.end());
        if (ring.size() > 1 && ring.front() == ring.back()) {
            ring.pop_back();
        }
        side *= signed_area(ring) > 0 ? 1 : -1;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Segment wall = m_walls.emplace_back(side_of(ring, i));
            const Point in = heading(wall.from, wall.to);
            const Point out = heading(wall.to, ring[(i + 2) % ring.size()]);
            if (side * cross(in, out) > 0.05) {
                m_turns.push_back(rounded(wall.to + heading(out, in) * corner_clearance));
            }
        }
    }

    const Survey::Square& m_square;
    std::vector<const Polygon*> m_obstacles;
    std::vector<Segment> m_walls;
    std::vector<Point> m_turns;
};

/// The shortest distances between all pairs of some points, as links are added.
class Distances {
public:
    static constexpr double unreachable = std::numeric_limits<double>::infinity();

    explicit Distances(std::size_t count) : m_count{count}, m_lengths(count * count, unreachable) {
        for (std::size_t i = 0; i < count; ++i) {
            (*this)(i, i) = 0;
        }
    }

    double& operator()(std::size_t from, std::size_t to) { return m_lengths[from * m_count + to]; }

    /// Lets every way pass through this point.
    void relax(std::size_t via) {
        for (std::size_t from = 0; from < m_count; ++from) {
            const double first = (*this)(from, via);
            for (std::size_t to = 0; to < m_count && first < unreachable; ++to) {
                (*this)(from, to) = std::min((*this)(from, to), first + (*this)(via, to));
            }
        }
    }

private:
    std::size_t m_count;
    std::vector<double> m_lengths;
};

/// A greedy spanner: the nearest pairs of the first `entries` points come first, and get their shortest way only if
/// the paths so far make too long a detour.
std::vector<Segment> spanning_paths(const OpenArea& area, const std::vector<Point>& points, std::size_t entries) {
    const std::size_t count = points.size();
    Distances direct{count};
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (area.is_clear(points[i], points[j])) {
                direct(i, j) = direct(j, i) = distance(points[i], points[j]);
            }
        }
    }
    Distances shortest = direct;
    for (std::size_t via = 0; via < count; ++via) {
        shortest.relax(via);
    }
    std::multimap<double, std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < entries; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            pairs.emplace(shortest(i, j), std::pair{i, j});
        }
    }
    std::vector<Segment> paths;
    Distances walked{count};
    for (const auto& [length, ends] : pairs) {
        const std::size_t goal = ends.second;
        const bool is_needed = walked(ends.first, goal) > largest_detour * length + 2 * corner_clearance;
        for (std::size_t at = ends.first, next = 0; is_needed && at != goal; at = next) {
            const auto via = [&](std::size_t i) {
                return i == at ? Distances::unreachable : direct(at, i) + shortest(i, goal);
            };
            for (std::size_t i = 0; i < count; ++i) {
                next = via(i) < via(next) ? i : next;
            }
            if (walked(at, next) > direct(at, next) + 1) {
                paths.push_back({points[at], points[next]});
                walked(at, next) = walked(next, at) = direct(at, next);
                walked.relax(at);
                walked.relax(next);
            }
        }
    }
    return paths;
}

/// Where a street meets a square: at its own points on the outline, where it crosses that, and where it ends within.
void add_entries(const Survey::Square& square, const Survey::Street& street, std::size_t stretch,
                 std::vector<Point>& entries) {
    const Polygon& outline = square.street.points;
    const Segment axis{street.points[stretch], street.points[stretch + 1]};
    const bool on_layer = street.layer == square.street.layer;
    for (const Point point : {axis.from, axis.to}) {
        const bool is_end = point == street.points.front() || point == street.points.back();
        if (on_layer ? is_on_ring(outline, point, square_reach) || (is_end && contains(outline, point))
                     : std::ranges::count(outline, point) > 0) {
            entries.push_back(point);
        }
    }
    for (std::size_t i = 0; on_layer && i < outline.size(); ++i) {
        const Segment side = side_of(outline, i);
        if (cross_each_other(axis, side) && std::min(gap(side, axis.from), gap(side, axis.to)) > square_reach) {
            entries.push_back(rounded(meeting_point(axis, side)));
        }
    }
}

/// A point that two squares share, the same whichever of them asks.
std::optional<Point> shared_point(const Survey::Square& a, const Survey::Square& b) {
    std::vector<Point> shared;
    for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        std::ranges::copy_if(one->street.points, std::back_inserter(shared), [&, other = other](Point point) {
            return a.street.layer == b.street.layer ? is_in_square(*other, point)
                                                    : std::ranges::count(other->street.points, point) > 0;
        });
    }
    std::ranges::stable_sort(shared, {}, [](Point point) { return std::pair{point.x, point.y}; });
    if (shared.empty()) {
        return std::nullopt;
    }
    const Point halfway = rounded(middle(shared.front(), shared.back()));
    return is_in_square(a, halfway) && is_in_square(b, halfway) ? halfway : shared[shared.size() / 2];
}

class SquarePaver {
public:
    explicit SquarePaver(const Survey& survey)
        : m_survey{survey}, m_entries(survey.squares.size()), m_buildings(survey.squares.size()) {
        std::vector<Box> boxes;
        boxes.reserve(survey.squares.size());
        for (const auto& square : survey.squares) {
            const Box box = bounding_box(square.street.points);
            boxes.push_back(box_of({box.min, box.max}, square_reach));
        }
        const BoxIndex index{boxes};
        for (const auto& street : survey.streets) {
            for (std::size_t i = 0; street.walkable && i + 1 < street.points.size(); ++i) {
                index.each(box_of({street.points[i], street.points[i + 1]}), [&](std::size_t square) {
                    add_entries(survey.squares[square], street, i, m_entries[square]);
                });
            }
        }
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            index.each(boxes[i], [&](std::size_t other) {
                if (other != i && !is_too_intricate(i) && !is_too_intricate(other)) {
                    if (const auto point = shared_point(survey.squares[i], survey.squares[other])) {
                        m_entries[i].push_back(*point);
                    }
                }
            });
        }
        for (const auto& outline : survey.outlines) {
            index.each(bounding_box(outline.ring), [&](std::size_t square) {
                // A square in a courtyard, or under a roof, has that outline all round it.
                if (survey.squares[square].street.layer == 0 &&
                    !std::ranges::all_of(survey.squares[square].street.points, [&](Point point) {
                        return contains(outline.ring, point) || is_on_ring(outline.ring, point, square_reach);
                    })) {
                    m_buildings[square].push_back(&outline.ring);
                }
            });
        }
    }

    void pave(std::size_t index, std::vector<Survey::Street>& streets) const {
        const Survey::Square& square = m_survey.squares[index];
        const std::vector<Segment> paths = paths_of(index);
        if (paths.empty()) {
            streets.push_back(square.street);
            return;
        }
        Survey::Street path = square.street;
        double perimeter = 0;
        for (std::size_t i = 0; i < path.points.size(); ++i) {
            perimeter += distance(path.points[i], side_of(path.points, i).to);
        }
        // A long thin area, such as a pavement, is no wider than this.
        path.width = std::min(path.width, std::max(2.0, 2 * std::abs(signed_area(path.points)) / perimeter / metre));
        for (const auto& [from, to] : paths) {
            path.points = {from, to};
            streets.push_back(path);
        }
    }

private:
    [[nodiscard]] bool is_too_intricate(std::size_t index) const {
        return m_survey.squares[index].street.points.size() > most_square_corners;
    }

    [[nodiscard]] std::vector<Segment> paths_of(std::size_t index) const {
        const Survey::Square& square = m_survey.squares[index];
        const OpenArea area{square, m_buildings[index]};
        if (area.wall_count() > most_square_corners) {
            return {};
        }
        std::vector<Point> points = m_entries[index];
        std::ranges::stable_sort(points, {}, [](Point point) { return std::pair{point.x, point.y}; });
        points.erase(std::ranges::unique(points).begin(), points.end());
        // The middle counts as a way in, so that a square with only one can still be entered.
        if (const Polygon ring = repaired(square.street.points); !ring.empty() && !points.empty()) {
            const Point centre = rounded(inner_point(ring));
            if (std::ranges::none_of(points, [&](Point point) { return distance(point, centre) < metre; })) {
                points.push_back(centre);
            }
        }
        std::erase_if(points, [&](Point point) { return !area.holds(point); });
        const std::size_t entries = points.size();
        for (const Point turn : area.turns()) {
            if (std::ranges::count(points, turn) == 0) {
                points.push_back(turn);
            }
        }
        return points.size() > most_square_points ? std::vector<Segment>{} : spanning_paths(area, points, entries);
    }

    const Survey& m_survey;
    std::vector<std::vector<Point>> m_entries;
    std::vector<std::vector<const Polygon*>> m_buildings;
};

}  // namespace

std::vector<Survey::Street> paths_across_squares(const Survey& survey) {
    std::vector<Survey::Street> streets;
    if (!survey.squares.empty()) {
        const SquarePaver paver{survey};
        for (std::size_t i = 0; i < survey.squares.size(); ++i) {
            paver.pave(i, streets);
        }
    }
    return streets;
}

}  // namespace scenario::conversion
