#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <optional>

#include "libscenario/crowd/walls.hpp"

namespace scenario::crowd {

/// Where someone stands, and what the floor tells them there.
struct Footing {
    Vec position;
    NearestWall wall;
    Heading heading{Heading::unreachable_code};
};

/// The field and its walls as the engine sees them: in floats, measured from the middle of the floor.
class Ground {
public:
    /// Throws Error if the floor is too wide for floats.
    Ground(const Field& field, const Forces& forces);

    [[nodiscard]] const Field& field() const { return m_field; }
    [[nodiscard]] const WallIndex& walls() const { return m_walls; }
    [[nodiscard]] Point origin() const { return m_origin; }
    [[nodiscard]] Point to_layout(Vec position) const { return m_origin + Point{position.x, position.y}; }

    /// Where a body that is put at `position` stands: there, or a little further from the walls.
    [[nodiscard]] Vec settle(Point position, float radius, GoalIndex goal) const;

    [[nodiscard]] Footing footing(Vec position, float radius, GoalIndex goal) const {
        const Cell cell = m_field.cell_at(to_layout(position));
        if (cell == no_cell) {
            return {position, m_walls.nearest(position, radius + m_wall_reach)};
        }
        const float clearance = m_field.clearance(cell);
        const float limit = radius + m_wall_reach;
        return {position, clearance >= limit ? NearestWall{clearance, {}} : m_walls.nearest(position, limit),
                m_field.heading(goal, cell)};
    }

    /// Moves a body from where it has this clearance, and slides it along any wall that it meets.
    [[nodiscard]] Footing walk(Vec from, float clearance, Vec move, float length, float radius, GoalIndex goal) const {
        const Footing next = footing(from + move, radius, goal);
        // Two discs that are free of walls and overlap hold the line between their centres.
        if (next.heading.reachable() && next.wall.distance >= least_clearance(radius) &&
            clearance + next.wall.distance > 1.1F * length) {
            return next;
        }
        return walk_beside_walls(from, move, length, radius, goal);
    }

private:
    /// How near a centre comes to a wall. Everybody fits the narrowest gap that a field leaves open.
    [[nodiscard]] static float least_clearance(float radius) { return std::min(0.75F * radius, 0.15F); }

    [[nodiscard]] Footing walk_beside_walls(Vec from, Vec move, float length, float radius, GoalIndex goal) const;
    [[nodiscard]] std::optional<Vec> slide(Vec from, Vec move, float least) const;

    Field m_field;
    Point m_origin;
    float m_wall_reach;
    WallIndex m_walls;
};

}  // namespace scenario::crowd
