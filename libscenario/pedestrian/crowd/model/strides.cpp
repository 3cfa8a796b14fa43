#include "libscenario/pedestrian/crowd/model/strides.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "libscenario/pedestrian/crowd/model/lane_constants.hpp"

namespace scenario::crowd {
namespace {

/// Someone walks freely if their velocity is within this share of the free one, and they are no longer in a hurry.
constexpr float free_velocity_share = 0.15F;
constexpr float most_free_urgency = 0.05F;
/// The cosine of the most that the field may turn in a stride.
constexpr float straight_on = 0.98F;
/// Someone who is held up or turns may leave their line by this share of a stride.
constexpr float hindered_doubt = 0.25F;
/// Looking for strides pays only if one in so many is alone.
constexpr std::size_t least_alone = 3;

/// A push of less than this many m/s² is lost in the noise. People keep at least the gap, whatever the forces.
constexpr double unfelt_push = 0.05;
constexpr double least_gap = 0.2;

float unfelt_gap(double strength, double range, double most_ranges) {
    return static_cast<float>(std::max(least_gap, range * std::min(std::log(strength / unfelt_push), most_ranges)));
}

float length(Vec way) {
    return std::sqrt(dot(way, way));
}

}  // namespace

Strides::Strides(const Floor& floor, const Forces& forces)
    : m_floor{floor},
      m_steps{static_cast<int>(std::lround(forces.stride / forces.time_step))},
      m_steps_done{m_steps},
      m_seconds(m_steps * forces.time_step),
      m_lag_seconds((forces.relaxation_time - forces.time_step) * (1 - std::exp(-m_seconds / forces.relaxation_time))),
      // The pushes of all its steps add up, and each moves a body for about the relaxation time.
      m_noise_metres(forces.noise * forces.relaxation_time * std::sqrt(0.1 * m_seconds)),
      m_range(forces.range),
      m_time_gap(forces.time_gap),
      m_headway_width(forces.headway_width),
      m_headway_spread(forces.headway_spread),
      m_oncoming_width(forces.oncoming_width),
      m_body_gap{unfelt_gap(forces.repulsion, forces.repulsion_range, repulsion_ranges)},
      m_wall_gap{unfelt_gap(forces.wall_repulsion, forces.wall_range, wall_ranges)},
      m_strips{floor.field().bounds(), floor.origin(), forces.range} {}

AgentState Strides::state(const Stride& stride) const {
    const Vec move = stride.move * share_done();
    const Vec velocity = stride.move * (1 / m_seconds);
    return {stride.who.id,
            m_floor.to_layout(stride.who.spot + move),
            {velocity.x, velocity.y},
            stride.walked + length(move),
            stride.who.speed,
            stride.who.radius};
}

std::span<const Stride> Strides::step(People& people, std::uint64_t noise_key) {
    if (m_steps < 2 || m_steps_done++ < m_steps) {
        return {};
    }
    m_steps_done = 1;
    m_planned.swap(m_strides);
    m_strides.clear();
    std::erase_if(m_planned, [](const Stride& stride) { return stride.ended; });
    for (Stride& stride : m_planned) {
        stride.who.spot = stride.who.spot + stride.move;
        stride.walked += length(stride.move);
        stride.velocity = stride.heading * stride.who.speed;
        stride.heading = stride.last_heading;
        stride.clearance = stride.last_clearance;
    }
    if (!is_sparse(people.order())) {
        return m_planned;
    }
    add_rows(people);
    plan(noise_key);
    sort();
    for (Stride& stride : m_planned) {
        stride.alone = stride.alone && floor_is_clear(stride);
        if (!stride.alone) {
            stride.doubt = hindered_doubt * m_seconds * stride.who.speed;
        }
    }
    find_meetings();
    m_ended.clear();
    for (const Ranked rank : m_ranks) {
        const Stride& stride = m_planned[row_of(rank)];
        if (stride.alone) {
            m_strides.emplace_back(stride).row = Stride::no_row;
            if (stride.row != Stride::no_row) {
                people.remove(stride.row);
            }
        } else if (stride.row == Stride::no_row) {
            m_ended.push_back(stride);
        }
    }
    return m_ended;
}

bool Strides::is_sparse(const Order& order) const {
    const Key* const keys = order.keys();
    const Key near = order.strips().span(m_range);
    std::size_t alone = m_planned.size() + 2;
    for (std::size_t row = 2; row < order.sorted(); ++row) {
        alone += std::min(keys[row] - keys[row - 1], keys[row - 1] - keys[row - 2]) > near ? 1 : 0;
    }
    return alone * least_alone >= m_planned.size() + order.size();
}

void Strides::add_rows(People& people) {
    for (std::uint32_t row = 0; row < people.rows(); ++row) {
        const std::uint32_t status = people.status(row);
        if ((status & status_gone) != 0) {
            continue;
        }
        const auto motion = [&](Motion column) { return people.motions()[column][row]; };
        Stride stride{.who{people.id(row), status, people.bodies()[Body::speed][row],
                           people.bodies()[Body::radius][row], people.position(row)},
                      .velocity{motion(Motion::velocity_x), motion(Motion::velocity_y)},
                      .heading{motion(Motion::heading_x), motion(Motion::heading_y)},
                      .clearance = motion(Motion::clearance),
                      .walked = motion(Motion::walked),
                      .row = row};
        stride.alone =
            (status & status_held) == 0 && motion(Motion::stall) == 0 && motion(Motion::urgency) < most_free_urgency &&
            length(stride.velocity - stride.heading * stride.who.speed) < free_velocity_share * stride.who.speed;
        m_planned.push_back(stride);
    }
}

void Strides::plan(std::uint64_t noise_key) {
    const Random noise{noise_key, ""};
    float fastest = 0;
    float widest = 0;
    for (Stride& stride : m_planned) {
        const float speed = stride.who.speed;
        const Vec free = stride.heading * speed;
        const std::uint64_t bits = noise.fork(stride.who.id)();
        const Vec waver(static_cast<std::int32_t>(bits), static_cast<std::int32_t>(bits >> 32U));
        stride.move = free * m_seconds + (stride.velocity - free) * m_lag_seconds +
                      waver * (0x1p-31F * m_noise_metres * std::min(speed * (1 / usual_speed), 1.0F));
        m_floor.prefetch_tile(m_floor.square(stride.who.spot + stride.move));
        fastest = std::max(fastest, speed);
        widest = std::max(widest, stride.who.radius);
    }
    m_farthest = std::max(m_range, m_body_gap + 2 * widest);
    const float reach = std::ceil(m_farthest + fastest * m_seconds);
    if (reach > m_reach) {
        m_reach = reach;
        m_strips = {m_floor.field().bounds(), m_floor.origin(), reach};
    }
}

void Strides::sort() {
    m_ranks.clear();
    for (Stride& stride : m_planned) {
        stride.last_cell = m_floor.cell(m_floor.square(stride.who.spot + stride.move));
        m_floor.prefetch(stride.who.status & status_goal, stride.last_cell);
        stride.key = m_strips.key(stride.who.spot + stride.move * 0.5F);
        m_ranks.push_back(ranked(stride.key, m_ranks.size()));
    }
    std::ranges::sort(m_ranks);
}

bool Strides::floor_is_clear(Stride& stride) const {
    const Field& field = m_floor.field();
    if (stride.last_cell == no_cell) {
        return false;
    }
    // It is zero in the goal, and points back beyond it.
    const Heading heading = field.heading(stride.who.status & status_goal, stride.last_cell);
    stride.last_heading = {heading.x(), heading.y()};
    stride.last_clearance = field.clearance(stride.last_cell);
    if (dot(stride.heading, stride.last_heading) < straight_on) {
        return false;
    }
    const float open = stride.who.radius + m_wall_gap;
    const auto cleared = [&](float clearance) {
        return std::sqrt(std::max(clearance * clearance - open * open, 0.0F));
    };
    // The discs that are free of walls at its ends often cover the way.
    return (std::min(stride.clearance, stride.last_clearance) >= open &&
            cleared(stride.clearance) + cleared(stride.last_clearance) >= length(stride.move)) ||
           m_floor.walls().keeps_clear(stride.who.spot, stride.who.spot + stride.move, open);
}

bool Strides::may_meet(const Stride& a, const Stride& b) const {
    // The way of b as a sees it.
    const Vec first = b.who.spot - a.who.spot;
    const Vec change = b.move - a.move;
    const Vec last = first + change;
    const Vec nearest = first + change * std::clamp(-dot(first, change) / (dot(change, change) + 1e-9F), 0.0F, 1.0F);
    const float doubt = a.doubt + b.doubt;
    if (dot(nearest, nearest) >= (m_farthest + doubt) * (m_farthest + doubt)) {
        return false;
    }
    const float bodies = a.who.radius + b.who.radius;
    const bool oncoming = dot(a.heading, b.heading) <= 0;
    const auto in_path = [&](Vec heading, const Entrant& who) {
        const float share = who.radius * (1 / usual_radius);
        const float ahead = oncoming ? m_range : std::min(bodies + who.speed * m_time_gap, m_range);
        const float width = oncoming ? std::max(share * m_oncoming_width, sidestep_width)
                                     : share * m_headway_width + ahead * m_headway_spread;
        const auto [rear, front] = std::minmax({dot(heading, first), dot(heading, last)});
        const auto [left, right] = std::minmax({cross(heading, first), cross(heading, last)});
        return front > 0 && std::max({rear - ahead, left - width, -right - width}) < doubt;
    };
    return length(nearest) < bodies + m_body_gap + doubt || in_path(a.heading, a.who) || in_path(b.heading * -1, b.who);
}

void Strides::find_meetings() {
    const Key span = m_strips.span(m_reach);
    m_ranks.push_back(~Ranked{});
    const Ranked* below = m_ranks.data();
    for (const Ranked* own = m_ranks.data(); own != &m_ranks.back(); ++own) {
        Stride& a = m_planned[row_of(*own)];
        const auto meet = [&](const Ranked* other, Key last) {
            for (; *other < ranked(last, 0); ++other) {
                Stride& b = m_planned[row_of(*other)];
                if ((a.alone || b.alone) && may_meet(a, b)) {
                    a.alone = b.alone = false;
                }
            }
        };
        meet(own + 1, a.key + span);
        while (*below < ranked(a.key + m_strips.stride() - span, 0)) {
            ++below;
        }
        meet(below, a.key + m_strips.stride() + span);
    }
    m_ranks.pop_back();
}

std::span<const Stride> Strides::end_near(Vec position) {
    m_ended.clear();
    const Key span = m_strips.span(m_reach);
    for (int strip = -1; strip <= 1 && !m_strides.empty(); ++strip) {
        const Key middle = m_strips.key(position) + strip * m_strips.stride();
        for (auto stride = std::ranges::lower_bound(m_strides, middle - span, {}, &Stride::key);
             stride != m_strides.end() && stride->key < middle + span; ++stride) {
            if (!std::exchange(stride->ended, true)) {
                Stride& ended = m_ended.emplace_back(*stride);
                ended.who.spot = ended.who.spot + ended.move * share_done();
                ended.walked += length(ended.move) * share_done();
                ended.velocity = ended.move * (1 / m_seconds);
            }
        }
    }
    return m_ended;
}

}  // namespace scenario::crowd
