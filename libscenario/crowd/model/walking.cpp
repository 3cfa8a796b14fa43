#include "libscenario/crowd/model/walking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "libscenario/core/parallel.hpp"
#include "libscenario/crowd/model/forces.hpp"

namespace scenario::crowd {
namespace {

/// Someone who lags this share behind their free speed is held up.
constexpr float held_up_lag = 0.1F;
/// A way whose cosine with a wall's normal is this near to 1 leads straight off the wall.
constexpr float straight_off = 0.03F;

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
    m_people.labels()[Label::status][row] = status;
    const Spot spot = m_floor.spot(m_people.position(row), m_people.bodies()[Body::radius][row], status & status_goal);
    set_surroundings(row, spot.wall, heading_for(row, spot));
}

Vec Walking::heading_for(std::size_t row, const Spot& spot) {
    if ((m_people.status(row) & status_held) != 0) {
        return {};
    }
    const Point direction =
        m_floor.field().direction(m_people.status(row) & status_goal, spot.heading, m_floor.to_layout(spot.position));
    const Vec way{static_cast<float>(direction.x), static_cast<float>(direction.y)};
    const float outward = dot(way, spot.wall.away);
    if (outward <= 0 || spot.heading.at_goal()) {
        return way;
    }
    // The field steers clear of walls, which would put a door's crowd in single file, by an amount that depends on
    // the cell. So those who are held up ignore a slant away from a near wall, unless the way leads straight off it.
    const Vec velocity{m_people.motions()[Motion::velocity_x][row], m_people.motions()[Motion::velocity_y][row]};
    const float lag = 1 - std::sqrt(dot(velocity, velocity)) / m_people.bodies()[Body::speed][row];
    const float share = static_cast<float>(m_forces.spreading) * std::clamp(lag / held_up_lag, 0.0F, 1.0F);
    const float slant = share * std::min(outward, (1 - outward) / straight_off);
    const Vec along = way - spot.wall.away * slant;
    return along * (1 / std::sqrt(dot(along, along)));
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
                      m_people.order(), m_floor.walls(),    m_people.largest_radius(), noise_key};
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
    Motions& motions = m_people.motions();
    constexpr std::size_t batch = 128;
    const float open = std::max(m_people.largest_radius() + m_floor.wall_reach(), m_people.longest_move());
    const Field& field = m_floor.field();
    const Strips strips = m_people.order().strips();
    const float* const xs = motions[Motion::x];
    const float* const ys = motions[Motion::y];
    const std::uint32_t* const statuss = m_people.labels()[Label::status];
    Key* const keys = m_people.order().new_keys();
    // Short loops let the processor wait for many of the field's cache lines at once.
    for (std::size_t first = piece.begin; first < piece.end; first += batch) {
        const std::size_t count = std::min(batch, piece.end - first);
        std::array<Cell, batch> cells;
        std::array<std::uint32_t, batch> others;
        std::size_t other_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            cells[i] = field.cell_at(m_floor.to_layout({xs[first + i], ys[first + i]}));
        }
        std::fill_n(motions[Motion::wall_x] + first, count, 0.0F);
        std::fill_n(motions[Motion::wall_y] + first, count, 0.0F);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = first + i;
            bool in_the_open = false;
            if (cells[i] != no_cell && (statuss[row] & status_held) == 0) [[likely]] {
                const Heading heading = field.heading(statuss[row] & status_goal, cells[i]);
                const float clearance = field.clearance(cells[i]);
                motions[Motion::heading_x][row] = heading.x();
                motions[Motion::heading_y][row] = heading.y();
                motions[Motion::clearance][row] = clearance;
                in_the_open = clearance >= open && heading.reachable() && !heading.at_goal();
            }
            keys[row] = strips.key({xs[row], ys[row]});
            others[other_count] = i;
            other_count += in_the_open ? 0 : 1;
        }
        for (const std::uint32_t i : std::span{others}.first(other_count)) {
            if (finish_hindered_move(first + i, cells[i])) {
                arrivals.push_back(first + i);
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
