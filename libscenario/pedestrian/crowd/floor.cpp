#include "libscenario/pedestrian/crowd/floor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace scenario::crowd {
namespace {

/// Floats are a millimetre apart at half this distance from the middle.
constexpr double widest_floor_metres = 32'000;
/// Doors are few, and a small index stays in the cache.
constexpr double door_square_metres = 8;

Point middle_of_floor(const Field& field) {
    const Box bounds = field.bounds();
    if (const double side = std::max(bounds.width(), bounds.height()); side > widest_floor_metres) {
        throw Error{
            fmt::format("the floor is {:.0f} m across, and a crowd's may be {:.0f} m", side, widest_floor_metres),
            "check the layout's scale"};
    }
    return (bounds.min + bounds.max) / 2;
}

std::vector<Segment> open_gaps(const Field& field) {
    std::vector<Segment> gaps = field.data().walls.gaps(widest_door, 0.1);
    std::erase_if(gaps,
                  [&](const Segment& gap) { return distance(gap.from, gap.to) < field.options().body_metres - 1e-6; });
    return gaps;
}

}  // namespace

Floor::Floor(const Field& field, float wall_reach, double sight)
    : m_field{field},
      m_origin{middle_of_floor(field)},
      m_grid_corner{from_layout(field.data().grid.origin)},
      m_cells_per_metre(1 / field.cell_metres()),
      m_wall_reach{wall_reach},
      m_walls{field.walls(), field.bounds(), m_origin, sight},
      m_doors{open_gaps(field), field.bounds(), m_origin, door_reach, door_square_metres} {}

Vec Floor::settle(Point position, float radius, GoalIndex goal) const {
    const Vec given = from_layout(position);
    const float least = least_clearance(radius);
    if (spot(given, radius, goal).wall.distance >= least) {
        return given;
    }
    std::optional<Vec> moved = slide(given, {}, least);
    if (!moved || !m_field.on_floor(to_layout(*moved)) || !spot(*moved, radius, goal).heading.reachable()) {
        moved = given;
    }
    if (spot(*moved, radius, goal).wall.distance >= 0.98F * least) {
        return *moved;
    }
    // In a sharp corner, the first place with room may be metres along the way out.
    for (const Point point : m_field.path(position, goal)) {
        if (m_field.wall_distance(point, least) >= least) {
            return from_layout(point);
        }
    }
    return *moved;
}

std::optional<Vec> Floor::slide(Vec from, Vec move, float least) const {
    Vec to = from + move;
    // A corner takes a push from each of its walls.
    for (int push = 0; push < 4; ++push) {
        const NearestWall wall = m_walls.nearest(to, least);
        if (wall.distance >= 0.98F * least) {
            return m_walls.blocks(from, to) ? std::nullopt : std::optional{to};
        }
        to = to + wall.away * (least - wall.distance);
    }
    // Someone who began in a wedge may go wherever it is no tighter.
    for (const Vec candidate : {to, from + move}) {
        if (m_walls.nearest(candidate, least).distance >= m_walls.nearest(from, least).distance &&
            !m_walls.blocks(from, candidate)) {
            return candidate;
        }
    }
    return std::nullopt;
}

Spot Floor::walk(Vec from, Vec move, float radius, GoalIndex goal) const {
    const float least = least_clearance(radius);
    // No stride is long enough to carry the centre into a wall.
    const int strides = static_cast<int>(std::sqrt(dot(move, move)) / (0.9F * least)) + 1;
    Vec position = from;
    for (int stride = 0; stride < strides; ++stride) {
        const Vec next = slide(position, move * (1.0F / strides), least).value_or(position);
        // A step is a straight line to those who read the tracks, so a long one must not curl round a corner.
        if (stride >= 2 && !m_field.in_sight(to_layout(from), to_layout(next))) {
            break;
        }
        position = next;
    }
    const Spot end = spot(position, radius, goal);
    return end.heading.reachable() ? end : spot(from, radius, goal);
}

}  // namespace scenario::crowd
