#pragma once

#include <scenario/field.hpp>

#include <algorithm>
#include <optional>

#include "libscenario/pedestrian/crowd/walls.hpp"
#include "libscenario/pedestrian/field/data.hpp"

namespace scenario::crowd {

/// Where someone stands, and what the floor tells them there.
struct Spot {
    Vec position;
    NearestWall wall;
    Heading heading{Heading::unreachable_code};
};

/// Doors are found up to this width, and from this distance.
inline constexpr float widest_door = 1.5F;
inline constexpr float door_reach = 0.7F;

/// The field and its walls as the engine sees them: in floats, measured from the middle of the floor.
class Floor {
public:
    /// Walls are felt `wall_reach` beyond a body, and can be looked up within `sight`. Throws Error if the floor is too
    /// wide for floats.
    Floor(const Field& field, float wall_reach, double sight);

    [[nodiscard]] const Field& field() const { return m_field; }
    [[nodiscard]] const WallIndex& walls() const { return m_walls; }
    [[nodiscard]] float wall_reach() const { return m_wall_reach; }
    [[nodiscard]] Point origin() const { return m_origin; }
    [[nodiscard]] Point to_layout(Vec position) const { return m_origin + Point{position.x, position.y}; }

    [[nodiscard]] Vec from_layout(Point point) const {
        return {static_cast<float>(point.x - m_origin.x), static_cast<float>(point.y - m_origin.y)};
    }

    /// Reading the field misses the cache, so it is done in stages, each of which asks the processor for what the next
    /// will read. Away from the walls, cell(square(position)) is the field's cell_at().
    [[nodiscard]] field::Square square(Vec position) const {
        const Vec at = (position - m_grid_corner) * m_cells_per_metre;
        return field::Square{}.moved(static_cast<int>(at.x), static_cast<int>(at.y));
    }
    [[nodiscard]] Cell cell(field::Square square) const { return m_data.grid.at(square.column, square.row); }
    // GCC drops the call of a function that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] void prefetch_tile(field::Square square) const {
        __builtin_prefetch(&m_data.grid.tile(square.column, square.row));
    }
    [[gnu::always_inline]] void prefetch(GoalIndex goal, Cell cell) const {
        __builtin_prefetch(m_data.clearances.data() + (cell == no_cell ? 0 : cell));
        __builtin_prefetch(m_data.headings[goal].data() + (cell == no_cell ? 0 : cell));
    }

    /// A line across the narrowest place of each door and passage that takes few people abreast.
    [[nodiscard]] const WallIndex& doors() const { return m_doors; }

    /// Where a body that is put at `position` stands: there, or a little further from the walls.
    [[nodiscard]] Vec settle(Point position, float radius, GoalIndex goal) const;

    [[nodiscard]] Spot spot(Vec position, float radius, GoalIndex goal) const {
        const Cell cell = m_field.cell_at(to_layout(position));
        const float limit = radius + m_wall_reach;
        if (cell == no_cell) [[unlikely]] {
            return {position, m_walls.nearest(position, limit)};
        }
        const float clearance = m_field.clearance(cell);
        return {position, clearance >= limit ? NearestWall{clearance, {}} : m_walls.nearest(position, limit),
                m_field.heading(goal, cell)};
    }

    /// True if a move from where there was this clearance surely met no wall, and kept clear of them.
    [[nodiscard]] static bool unhindered(Vec from, float clearance, const Spot& to, float radius) {
        // Two discs that are free of walls and overlap hold the line between their centres.
        const float free = 0.9F * (clearance + to.wall.distance);
        const Vec move = to.position - from;
        return to.heading.reachable() && to.wall.distance >= least_clearance(radius) && dot(move, move) < free * free;
    }

    /// Moves a body, and slides it along any wall that it meets.
    [[nodiscard]] Spot walk(Vec from, Vec move, float radius, GoalIndex goal) const;

private:
    /// How near a centre comes to a wall. Everybody fits the narrowest gap that a field leaves open.
    [[nodiscard]] static float least_clearance(float radius) { return std::min(0.75F * radius, 0.15F); }

    [[nodiscard]] std::optional<Vec> slide(Vec from, Vec move, float least) const;

    Field m_field;
    const detail::FieldData& m_data{m_field.data()};
    Point m_origin;
    Vec m_grid_corner;
    float m_cells_per_metre;
    float m_wall_reach;
    WallIndex m_walls;
    WallIndex m_doors;
};

}  // namespace scenario::crowd
