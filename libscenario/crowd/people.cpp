#include "libscenario/crowd/people.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "libscenario/core/parallel.hpp"
#include "libscenario/crowd/kernel.hpp"

namespace scenario::crowd {
namespace {

/// Newcomers are hashed by squares of a metre, so any two that overlap are in the same square or in neighbours.
static_assert(2 * Walker::max_radius <= 1);

/// Someone who lags this share behind their free speed is held up.
constexpr float held_up_lag = 0.1F;
/// A way whose cosine with a wall's normal is this near to 1 leads straight off the wall.
constexpr float straight_off = 0.03F;

int square_of(float metres) {
    return static_cast<int>(std::floor(metres));
}

}  // namespace

People::People(const Field& field, const Forces& forces)
    : m_forces{forces}, m_ground{field, forces}, m_order{Strips{field.bounds(), m_ground.origin(), forces.range}} {}

AgentState People::state(std::size_t row) const {
    return {id(row),
            m_ground.to_layout(position(row)),
            {m_motions[Motion::velocity_x][row], m_motions[Motion::velocity_y][row]},
            m_motions[Motion::walked][row]};
}

bool People::overlaps(std::size_t row, Vec centre, float radius) const {
    const Vec offset = position(row) - centre;
    // The millimetre lets bodies that were placed exactly side by side appear together.
    const float bodies = radius + m_builds[Build::radius][row] - 0.001F;
    return dot(offset, offset) < bodies * bodies && (errand(row) & errand_gone) == 0 &&
           !m_ground.walls().blocks(centre, position(row));
}

bool People::has_room(Vec position, float radius) const {
    const float reach = radius + m_largest_radius;
    // The keys are those from before the last move.
    const Strips& strips = m_order.strips();
    const Key span = strips.span(reach + m_longest_move);
    const int strip_reach = strips.strips(reach + m_longest_move);
    const Key* const keys = m_order.keys();
    for (int strip = -strip_reach; strip <= strip_reach; ++strip) {
        const Key middle = strips.key(position) + strip * strips.stride();
        for (const Key* key = std::lower_bound(keys, keys + m_order.sorted(), middle - span); *key < middle + span;
             ++key) {
            if (overlaps(key - keys, position, radius)) {
                return false;
            }
        }
    }
    if (m_next_newcomers.empty()) {
        return true;
    }
    for (int line = square_of(position.y - reach); line <= square_of(position.y + reach); ++line) {
        for (int column = square_of(position.x - reach); column <= square_of(position.x + reach); ++column) {
            for (std::uint32_t row = m_first_newcomers[bucket(column, line)]; row != no_row;
                 row = m_next_newcomers[row - m_order.sorted()]) {
                if (overlaps(row, position, radius)) {
                    return false;
                }
            }
        }
    }
    return true;
}

std::size_t People::bucket(int column, int line) const {
    return (static_cast<std::uint32_t>(line) * 0x9E3779B1U + static_cast<std::uint32_t>(column)) &
           (m_first_newcomers.size() - 1);
}

void People::index_newcomer(std::size_t row) {
    const auto link = [&](std::size_t newcomer) {
        const Vec at = position(newcomer);
        m_next_newcomers[newcomer - m_order.sorted()] =
            std::exchange(m_first_newcomers[bucket(square_of(at.x), square_of(at.y))], newcomer);
    };
    m_next_newcomers.push_back(no_row);
    if (m_next_newcomers.size() > m_first_newcomers.size()) {
        m_first_newcomers.assign(std::max<std::size_t>(16, 2 * m_first_newcomers.size()), no_row);
        for (std::size_t earlier = m_order.sorted(); earlier < row; ++earlier) {
            link(earlier);
        }
    }
    link(row);
}

std::size_t People::add(const Entrant& entrant, Vec position) {
    const std::size_t row = rows();
    m_motions.resize(row + 1);
    m_builds.resize(row + 1);
    m_labels.resize(row + 1);
    for (std::size_t column = 0; column < Motions::count; ++column) {
        m_motions[static_cast<Motion>(column)][row] = 0;
    }
    m_motions[Motion::x][row] = position.x;
    m_motions[Motion::y][row] = position.y;
    m_builds[Build::speed][row] = entrant.speed;
    m_builds[Build::radius][row] = entrant.radius;
    m_labels[Label::id][row] = entrant.id;
    set_errand(row, entrant.errand);

    m_largest_radius = std::max(m_largest_radius, entrant.radius);
    // A wall may push a body a little further than its velocity takes it.
    m_longest_move =
        std::max(m_longest_move, static_cast<float>(entrant.speed * m_forces.speed_cap * m_forces.time_step) + 0.15F);
    m_order.add(m_order.strips().key(position), row);
    index_newcomer(row);
    return row;
}

void People::remove(std::size_t row) {
    m_labels[Label::errand][row] |= errand_gone;
    m_order.remove(row);
}

void People::set_errand(std::size_t row, std::uint32_t errand) {
    m_labels[Label::errand][row] = errand;
    const Footing footing = m_ground.footing(position(row), m_builds[Build::radius][row], errand & errand_goal);
    stand(row, footing.wall, heading_for(row, footing));
}

Vec People::heading_for(std::size_t row, const Footing& footing) const {
    if ((errand(row) & errand_held) != 0) {
        return {};
    }
    const Point direction =
        m_ground.field().direction(errand(row) & errand_goal, footing.heading, m_ground.to_layout(footing.position));
    const Vec way{static_cast<float>(direction.x), static_cast<float>(direction.y)};
    const float outward = dot(way, footing.wall.away);
    if (outward <= 0 || footing.heading.at_goal()) {
        return way;
    }
    // The field steers clear of walls, which would put a door's crowd in single file, by an amount that depends on
    // the cell. So those who are held up ignore a slant away from a near wall, unless the way leads straight off it.
    const Vec velocity{m_motions[Motion::velocity_x][row], m_motions[Motion::velocity_y][row]};
    const float lag = 1 - std::sqrt(dot(velocity, velocity)) / m_builds[Build::speed][row];
    const float share = static_cast<float>(m_forces.spreading) * std::clamp(lag / held_up_lag, 0.0F, 1.0F);
    const float slant = share * std::min(outward, (1 - outward) / straight_off);
    const Vec along = way - footing.wall.away * slant;
    return along * (1 / std::sqrt(dot(along, along)));
}

inline void People::stand(std::size_t row, NearestWall wall, Vec heading) {
    m_motions[Motion::heading_x][row] = heading.x;
    m_motions[Motion::heading_y][row] = heading.y;
    m_motions[Motion::wall_x][row] = wall.away.x;
    m_motions[Motion::wall_y][row] = wall.away.y;
    m_motions[Motion::clearance][row] = wall.distance;
}

std::vector<std::uint32_t> People::step(std::uint64_t noise_key) {
    sort();
    const Scene scene{m_forces, m_earlier_motions, m_builds,         m_labels,
                      m_order,  m_ground.walls(),  m_largest_radius, noise_key};
    m_arrivals.resize(m_order.pieces().size());
    parallel_for(m_order.pieces().size(), 1, [this, &scene](std::size_t index, std::size_t) {
        const Piece& piece = m_order.pieces()[index];
        accelerate(scene, piece.begin, piece.end, m_motions);
        land(piece, m_arrivals[index]);
        m_order.rank(index);
    });
    std::vector<std::uint32_t> arrivals;
    for (auto& rows : m_arrivals) {
        arrivals.insert(arrivals.end(), rows.begin(), rows.end());
        rows.clear();
    }
    return arrivals;
}

void People::sort() {
    m_first_newcomers = std::vector<std::uint32_t>{};
    m_next_newcomers = std::vector<std::uint32_t>{};
    const std::size_t size = m_order.begin_sort();
    m_earlier_motions.resize(size);
    m_spare_builds.resize(size);
    m_spare_labels.resize(size);
    parallel_for(m_order.pieces().size(), 1, [this](std::size_t index, std::size_t) {
        const std::size_t first = m_order.merge(index);
        const std::vector<std::uint32_t>& rows = m_order.pieces()[index].rows;
        m_earlier_motions.gather(first, m_motions, rows.data(), rows.size());
        m_spare_builds.gather(first, m_builds, rows.data(), rows.size());
        m_spare_labels.gather(first, m_labels, rows.data(), rows.size());
    });
    m_order.end_sort();
    std::swap(m_builds, m_spare_builds);
    std::swap(m_labels, m_spare_labels);
    m_motions.resize(size);
}

void People::land(const Piece& piece, std::vector<std::uint32_t>& arrivals) {
    constexpr std::size_t batch = 128;
    const float open = std::max(m_largest_radius + m_ground.wall_reach(), m_longest_move);
    const Field& field = m_ground.field();
    const Strips strips = m_order.strips();
    const float* const xs = m_motions[Motion::x];
    const float* const ys = m_motions[Motion::y];
    const std::uint32_t* const errands = m_labels[Label::errand];
    Key* const keys = m_order.new_keys();
    // Short loops let the processor wait for many of the field's cache lines at once.
    for (std::size_t first = piece.begin; first < piece.end; first += batch) {
        const std::size_t count = std::min(batch, piece.end - first);
        std::array<Cell, batch> cells;
        std::array<std::uint32_t, batch> others;
        std::size_t other_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            cells[i] = field.cell_at(m_ground.to_layout({xs[first + i], ys[first + i]}));
        }
        std::fill_n(m_motions[Motion::wall_x] + first, count, 0.0F);
        std::fill_n(m_motions[Motion::wall_y] + first, count, 0.0F);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = first + i;
            bool in_the_open = false;
            if (cells[i] != no_cell && (errands[row] & errand_held) == 0) [[likely]] {
                const Heading heading = field.heading(errands[row] & errand_goal, cells[i]);
                const float clearance = field.clearance(cells[i]);
                m_motions[Motion::heading_x][row] = heading.x();
                m_motions[Motion::heading_y][row] = heading.y();
                m_motions[Motion::clearance][row] = clearance;
                in_the_open = clearance >= open && heading.reachable() && !heading.at_goal();
            }
            keys[row] = strips.key({xs[row], ys[row]});
            others[other_count] = i;
            other_count += in_the_open ? 0 : 1;
        }
        for (const std::uint32_t i : std::span{others}.first(other_count)) {
            if (land_with_care(first + i, cells[i])) {
                arrivals.push_back(first + i);
            }
        }
    }
}

bool People::land_with_care(std::size_t row, Cell cell) {
    std::uint32_t& errand = m_labels[Label::errand][row];
    const GoalIndex goal = errand & errand_goal;
    const float radius = m_builds[Build::radius][row];
    const Vec from{m_earlier_motions[Motion::x][row], m_earlier_motions[Motion::y][row]};
    Footing footing = m_ground.footing(position(row), cell, radius, goal);
    if (!Ground::unhindered(from, m_earlier_motions[Motion::clearance][row], footing, radius)) {
        footing = m_ground.walk(from, footing.position - from, radius, goal);
        const Vec move = footing.position - from;
        m_motions[Motion::x][row] = footing.position.x;
        m_motions[Motion::y][row] = footing.position.y;
        m_motions[Motion::velocity_x][row] = static_cast<float>(move.x / m_forces.time_step);
        m_motions[Motion::velocity_y][row] = static_cast<float>(move.y / m_forces.time_step);
        m_motions[Motion::walked][row] = m_earlier_motions[Motion::walked][row] + std::sqrt(dot(move, move));
    }
    const bool arrives = footing.heading.at_goal() && (errand & errand_held) == 0 &&
                         m_ground.field().reached(goal, m_ground.to_layout(footing.position));
    if (arrives) {
        errand |= (errand & errand_waits) != 0 ? errand_held : errand_gone;
    }
    stand(row, footing.wall, heading_for(row, footing));
    m_order.new_keys()[row] = (errand & errand_gone) != 0 ? Order::gone : m_order.strips().key(footing.position);
    return arrives;
}

}  // namespace scenario::crowd
