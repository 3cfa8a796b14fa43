#include "libscenario/crowd/model/walking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "libscenario/core/parallel.hpp"
#include "libscenario/crowd/model/forces.hpp"

namespace scenario::crowd {
namespace {

/// Someone who lags this share behind their free speed is held up.
constexpr float held_up_lag = 0.1F;
/// A way whose cosine with a wall's normal is this near to 1 leads straight off the wall.
constexpr float straight_off = 0.03F;
/// People aim this far beyond a door, and no nearer than the margin to its sides.
constexpr float door_aim = 0.3F;
constexpr float door_margin = 0.25F;
/// In a passage up to this wide, people walk along the walls, unless the field's slant from them has a larger sine.
constexpr float narrow_passage = 0.9F;
constexpr float passage_middle = 0.3F;
constexpr float steepest_passage_slant = 0.8F;

Vec unit(Vec way) {
    return way * (1 / std::sqrt(dot(way, way)));
}

Heading heading_at(const Floor& floor, Vec position, GoalIndex goal) {
    const Cell cell = floor.field().cell_at(floor.to_layout(position));
    return cell == no_cell ? Heading{Heading::unreachable_code} : floor.field().heading(goal, cell);
}

/// A narrow door is only a few cells wide, so the field's way to it depends on how the grid lies. Those who are about
/// to pass one aim a little beyond its middle part instead.
std::optional<Vec> way_through_door(const Floor& floor, Vec position, Vec way, GoalIndex goal) {
    std::optional<Vec> best;
    float least = door_reach * door_reach;
    for (const WallIndex::Entry entry : floor.doors().near(position)) {
        const Wall& door = floor.doors().wall(entry);
        const Vec across = (door.to - door.from) * std::sqrt(door.inverse_square);
        const Vec middle = (door.from + door.to) * 0.5F;
        const float play = std::max(0.0F, dot(door.to - middle, across) - door_margin);
        const Vec target = middle + across * std::clamp(dot(position - middle, across), -play, play);
        const Vec offset = target - position;
        if (dot(offset, offset) >= least || dot(offset, way) <= 0) {
            continue;
        }
        const Vec forward = Vec{-across.y, across.x} * (cross(across, offset) < 0 ? -1.0F : 1.0F);
        const Heading there = heading_at(floor, middle, goal);
        if ((there.at_goal() || dot({there.x(), there.y()}, forward) > 0.3F) &&
            !floor.walls().blocks(position, target)) {
            least = dot(offset, offset);
            best = unit(offset + forward * door_aim);
        }
    }
    return best;
}

/// In a narrow passage that runs across the grid the field zigzags, and only says which way to go along the walls.
std::optional<Vec> way_along_passage(const Floor& floor, const Spot& spot, Vec way, GoalIndex goal) {
    const auto [distance, away] = spot.wall;
    if (away == Vec{} || distance >= narrow_passage / 2 ||
        !floor.walls().blocks(spot.position, spot.position + away * (narrow_passage - distance))) {
        return std::nullopt;
    }
    if (std::abs(dot(way, away)) >= steepest_passage_slant) {
        const Heading inner = heading_at(floor, spot.position + away * std::max(0.0F, passage_middle - distance), goal);
        way = {inner.x(), inner.y()};
    }
    const bool leads_along = way != Vec{} && std::abs(dot(way, away)) < steepest_passage_slant;
    return leads_along ? std::optional{unit(way - away * dot(way, away))} : std::nullopt;
}

float wall_reach(const Forces& forces) {
    return forces.wall_repulsion > 0 ? wall_ranges * static_cast<float>(forces.wall_range) : 0.25F;
}

}  // namespace

Walking::Walking(const Field& field, const Forces& forces)
    : m_forces{forces},
      m_floor{field, wall_reach(forces), std::max(forces.range, Walker::max_radius + wall_reach(forces))},
      m_people{m_floor, forces.range} {}

std::size_t Walking::add(const Entrant& entrant, Vec position) {
    // A wall may push a body a little further than its velocity takes it.
    const std::size_t row = m_people.add(
        entrant, position, static_cast<float>(entrant.speed * m_forces.speed_cap * m_forces.time_step) + 0.15F);
    set_status(row, entrant.status);
    return row;
}

void Walking::set_status(std::size_t row, std::uint32_t status) {
    m_people.labels()[Label::status][row] = status & ~status_open;
    const Spot spot = m_floor.spot(m_people.position(row), m_people.bodies()[Body::radius][row], status & status_goal);
    set_surroundings(row, spot.wall, heading_for(row, spot));
}

Vec Walking::heading_for(std::size_t row, const Spot& spot) {
    if ((m_people.status(row) & status_held) != 0) {
        return {};
    }
    const GoalIndex goal = m_people.status(row) & status_goal;
    const Point direction = m_floor.field().direction(goal, spot.heading, m_floor.to_layout(spot.position));
    const Vec way{static_cast<float>(direction.x), static_cast<float>(direction.y)};
    if (spot.heading.at_goal() || m_forces.spreading == 0) {
        return way;
    }
    if (const auto through = way_through_door(m_floor, spot.position, way, goal)) {
        return *through;
    }
    if (const auto along = way_along_passage(m_floor, spot, way, goal)) {
        return *along;
    }
    const float outward = dot(way, spot.wall.away);
    if (outward <= 0) {
        return way;
    }
    // The field steers clear of walls, which would put a door's crowd in single file, by an amount that depends on
    // the cell. So those who are held up ignore a slant away from a near wall, unless the way leads straight off it.
    const Vec velocity{m_people.motions()[Motion::velocity_x][row], m_people.motions()[Motion::velocity_y][row]};
    const float lag = 1 - std::sqrt(dot(velocity, velocity)) / m_people.bodies()[Body::speed][row];
    const float share = static_cast<float>(m_forces.spreading) * std::clamp(lag / held_up_lag, 0.0F, 1.0F);
    const float slant = share * std::min(outward, (1 - outward) / straight_off);
    return unit(way - spot.wall.away * slant);
}

inline void Walking::set_surroundings(std::size_t row, NearestWall wall, Vec heading) {
    Motions& motions = m_people.motions();
    motions[Motion::heading_x][row] = heading.x;
    motions[Motion::heading_y][row] = heading.y;
    motions[Motion::wall_x][row] = wall.away.x;
    motions[Motion::wall_y][row] = wall.away.y;
    motions[Motion::clearance][row] = wall.distance;
}

std::vector<std::uint32_t> Walking::step(std::uint64_t noise_key) {
    m_people.sort();
    const Scene scene{m_forces,         m_people.earlier(), m_people.bodies(),         m_people.labels(),
                      m_people.order(), m_floor.walls(),    m_people.largest_radius(), noise_key,
                      m_steps++};
    m_arrivals.resize(m_people.order().pieces().size());
    parallel_for(m_people.order().pieces().size(), 1, [this, &scene](std::size_t index, std::size_t) {
        const Piece& piece = m_people.order().pieces()[index];
        accelerate(scene, piece.begin, piece.end, m_people.motions());
        finish_moves(piece, m_arrivals[index]);
        m_people.order().rank(index);
    });
    std::vector<std::uint32_t> arrivals;
    for (auto& rows : m_arrivals) {
        arrivals.insert(arrivals.end(), rows.begin(), rows.end());
        rows.clear();
    }
    return arrivals;
}

void Walking::finish_moves(const Piece& piece, std::vector<std::uint32_t>& arrivals) {
    constexpr std::size_t batch = 128;
    Motions& motions = m_people.motions();
    const Motions& earlier = m_people.earlier();
    const float open = std::max(m_people.largest_radius() + m_floor.wall_reach(), m_people.longest_move());
    const Field& field = m_floor.field();
    const Strips strips = m_people.order().strips();
    const float* const xs = motions[Motion::x];
    const float* const ys = motions[Motion::y];
    const float* const earlier_xs = earlier[Motion::x];
    const float* const earlier_ys = earlier[Motion::y];
    const float* const earlier_clearances = earlier[Motion::clearance];
    float* const heading_xs = motions[Motion::heading_x];
    float* const heading_ys = motions[Motion::heading_y];
    float* const clearances = motions[Motion::clearance];
    std::uint32_t* const statuses = m_people.labels()[Label::status];
    Key* const keys = m_people.order().new_keys();
    const Vec corner = m_floor.grid_corner();
    const auto square = [per_metre = static_cast<float>(1 / field.cell_metres())](float metres, float from) {
        return static_cast<int>((metres - from) * per_metre);
    };
    for (std::size_t spare = piece.end; spare % max_lanes != 0; ++spare) {
        motions[Motion::x][spare] = motions[Motion::y][spare] = 0;
    }
    // Reading the field misses the cache, so those who stay in their cell keep what it said. For the others, short
    // loops let the processor wait for many cache lines at once.
    for (std::size_t first = piece.begin; first < piece.end; first += batch) {
        const std::size_t count = std::min(batch, piece.end - first);
        for (const Motion column : {Motion::heading_x, Motion::heading_y, Motion::clearance}) {
            std::copy_n(earlier[column] + first, count, motions[column] + first);
        }
        std::fill_n(motions[Motion::wall_x] + first, count, 0.0F);
        std::fill_n(motions[Motion::wall_y] + first, count, 0.0F);
        std::array<std::uint32_t, batch> rows;
        std::size_t readers = 0;
        std::array<Key, batch> new_keys;
        std::array<std::uint32_t, batch> reads;
        // The compiler makes vector code of a loop with a fixed length.
        for (std::size_t group = 0; group < count; group += max_lanes) {
            for (std::size_t lane = 0; lane < max_lanes; ++lane) {
                const std::size_t row = first + group + lane;
                const int moved = (square(xs[row], corner.x) ^ square(earlier_xs[row], corner.x)) |
                                  (square(ys[row], corner.y) ^ square(earlier_ys[row], corner.y));
                new_keys[group + lane] = strips.key({xs[row], ys[row]});
                reads[group + lane] =
                    int{moved != 0} | int{(statuses[row] & status_open) == 0} | int{earlier_clearances[row] < open};
            }
        }
        std::copy_n(new_keys.begin(), count, keys + first);
        for (std::size_t i = 0; i < count; ++i) {
            rows[readers] = first + i;
            readers += reads[i];
        }
        std::array<Cell, batch> cells;
        for (std::size_t i = 0; i < readers; ++i) {
            cells[i] = field.cell_at(m_floor.to_layout({xs[rows[i]], ys[rows[i]]}));
        }
        std::size_t hindered = 0;
        for (std::size_t i = 0; i < readers; ++i) {
            const std::uint32_t row = rows[i];
            bool in_the_open = false;
            if (cells[i] != no_cell && (statuses[row] & status_held) == 0) [[likely]] {
                const Heading heading = field.heading(statuses[row] & status_goal, cells[i]);
                heading_xs[row] = heading.x();
                heading_ys[row] = heading.y();
                clearances[row] = field.clearance(cells[i]);
                in_the_open = clearances[row] >= open && heading.reachable() && !heading.at_goal();
            }
            statuses[row] = (statuses[row] & ~status_open) | (in_the_open ? status_open : 0);
            rows[hindered] = row;
            cells[hindered] = cells[i];
            hindered += in_the_open ? 0 : 1;
        }
        for (std::size_t i = 0; i < hindered; ++i) {
            if (finish_hindered_move(rows[i], cells[i])) {
                arrivals.push_back(rows[i]);
            }
        }
    }
}

bool Walking::finish_hindered_move(std::size_t row, Cell cell) {
    Motions& motions = m_people.motions();
    std::uint32_t& status = m_people.labels()[Label::status][row];
    const GoalIndex goal = status & status_goal;
    const float radius = m_people.bodies()[Body::radius][row];
    const Vec from{m_people.earlier()[Motion::x][row], m_people.earlier()[Motion::y][row]};
    Spot spot = m_floor.spot(m_people.position(row), cell, radius, goal);
    if (!Floor::unhindered(from, m_people.earlier()[Motion::clearance][row], spot, radius)) {
        spot = m_floor.walk(from, spot.position - from, radius, goal);
        const Vec move = spot.position - from;
        motions[Motion::x][row] = spot.position.x;
        motions[Motion::y][row] = spot.position.y;
        motions[Motion::velocity_x][row] = static_cast<float>(move.x / m_forces.time_step);
        motions[Motion::velocity_y][row] = static_cast<float>(move.y / m_forces.time_step);
        motions[Motion::walked][row] = m_people.earlier()[Motion::walked][row] + std::sqrt(dot(move, move));
    }
    const bool arrives = spot.heading.at_goal() && (status & status_held) == 0 &&
                         m_floor.field().reached(goal, m_floor.to_layout(spot.position));
    if (arrives) {
        status |= (status & status_waits) != 0 ? status_held : status_gone;
    }
    set_surroundings(row, spot.wall, heading_for(row, spot));
    m_people.order().new_keys()[row] =
        (status & status_gone) != 0 ? Order::gone : m_people.order().strips().key(spot.position);
    return arrives;
}

}  // namespace scenario::crowd
