#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

// The model as scenario-crowd(7) states it, in plain scalar doubles, with no index: every pair and every wall is
// visited. It leaves out noise, squeezing, pressing, doors, and the sliding of a body that meets a wall.

namespace scenario::test {

struct Body {
    AgentState state;
    Walker walker;
    bool held{};
};

class Oracle {
public:
    Oracle(const Field& field, const Forces& forces, std::vector<Body> bodies)
        : m_field{field}, m_forces{forces}, m_bodies{std::move(bodies)} {
        for (const Body& body : m_bodies) {
            m_headings.push_back(heading(body));
        }
    }

    [[nodiscard]] Point next_velocity(std::size_t i) const {
        const Forces& k = m_forces;
        const Body& body = m_bodies[i];
        const Point way = m_headings[i];
        Sums sums;
        for (std::size_t j = 0; j < m_bodies.size(); ++j) {
            const Point there = m_bodies[j].state.position;
            if (j != i && distance(body.state.position, there) < k.range &&
                m_field.in_sight(body.state.position, there)) {
                add_neighbour(i, j, sums);
            }
        }
        const double free = body.walker.speed;
        const double wanted = k.time_gap > 0 ? std::min(free, std::max(k.creep_speed, sums.gap / k.time_gap)) : free;
        const double overtaking = 4 * k.overtaking * wanted / free * (1 - wanted / free);
        const Point push = right_of(way) * detour(body, sums) +
                           (way * wanted - body.state.velocity) / k.relaxation_time + sums.repulsion +
                           way * ((k.caution - 1) * std::min(0.0, dot(sums.repulsion, way))) + sums.other +
                           right_of(way) * (sums.leader_side > 0 ? -overtaking : overtaking);
        Point velocity = body.state.velocity + push * k.time_step;
        velocity = velocity + way * std::clamp(-dot(velocity, way), 0.0, k.footing * k.time_step);
        velocity = velocity + wall_force(body, way) * k.time_step;
        if (body.held && norm(velocity) < 0.3 * k.time_step) {
            return {};
        }
        return velocity * std::min(1.0, k.speed_cap * free / norm(velocity));
    }

private:
    struct Sums {
        Point repulsion;
        Point other;
        double gap{std::numeric_limits<double>::infinity()};
        double leader_side{};
        double to_the_right{};
        bool opposed{};
    };

    static Point right_of(Point way) { return {-way.y, way.x}; }

    /// From the nearest wall to the body, or zero if that is too far to be felt.
    [[nodiscard]] Point from_wall(const Body& body) const {
        Point least{1e9, 0};
        for (const Segment& wall : m_field.walls()) {
            const Point offset = body.state.position - nearest_point(wall, body.state.position);
            least = norm(offset) < norm(least) ? offset : least;
        }
        return norm(least) < body.walker.radius + 5 * m_forces.wall_range ? least : Point{};
    }

    [[nodiscard]] Point heading(const Body& body) const {
        if (body.held) {
            return {};
        }
        const Point way = m_field.heading(body.walker.goal, m_field.cell_at(body.state.position)).direction();
        const Point offset = from_wall(body);
        if (offset == Point{} || m_forces.spreading == 0) {
            return way;
        }
        const Point away = offset / norm(offset);
        const Point here = body.state.position;
        if (norm(offset) < 0.45 && std::abs(dot(way, away)) < 0.8 &&
            !m_field.in_sight(here, here - offset + away * 0.9)) {
            return right_of(away) * (cross(away, way) > 0 ? 1 : -1);
        }
        if (dot(way, away) <= 0) {
            return way;
        }
        const double held_up = std::clamp(10 * (1 - norm(body.state.velocity) / body.walker.speed), 0.0, 1.0);
        const double slant = std::min(dot(way, away), (1 - dot(way, away)) / 0.03);
        const Point along = way - away * (m_forces.spreading * held_up * slant);
        return along / norm(along);
    }

    [[nodiscard]] double detour(const Body& body, const Sums& sums) const {
        if (sums.opposed || std::isinf(sums.gap)) {
            return 0;
        }
        const auto share = [](double value) { return std::clamp(value, 0.0, 1.0); };
        const double hindrance =
            share(1 - sums.gap / m_forces.time_gap / std::min(m_forces.detour_speed, body.walker.speed));
        const double openness = share(m_field.clearance(m_field.cell_at(body.state.position)) - 0.8);
        return -m_forces.detour * hindrance * share(sums.gap / 0.25) * openness *
               std::clamp(sums.to_the_right, -1.0, 1.0);
    }

    [[nodiscard]] Point wall_force(const Body& body, Point way) const {
        const Point offset = from_wall(body);
        if (offset == Point{}) {
            return {};
        }
        const double overlap = body.walker.radius - norm(offset);
        const double touch = overlap > 0 ? m_forces.stiffness * overlap + m_forces.wall_push : 0;
        const Point force =
            offset / norm(offset) * (m_forces.wall_repulsion * std::exp(overlap / m_forces.wall_range) + touch);
        return force + way * ((m_forces.caution - 1) * std::min(0.0, dot(force, way)));
    }

    void add_neighbour(std::size_t i, std::size_t j, Sums& sums) const {
        const Forces& k = m_forces;
        const Point way = m_headings[i];
        const Point offset = m_bodies[j].state.position - m_bodies[i].state.position;
        const double bodies = m_bodies[i].walker.radius + m_bodies[j].walker.radius;
        const double speed = dot(m_bodies[i].state.velocity, way);
        const double overlap = bodies - norm(offset);
        const double nearness = 1 - norm(offset) / k.range;
        const double cosine = dot(way, offset) / norm(offset);
        const double facing = dot(way, m_headings[j]);
        const double side = cross(way, offset);

        const Point away = offset / norm(offset) * -(1 - k.anisotropy + k.anisotropy * cosine);
        if (overlap > -6 * k.repulsion_range) {
            sums.repulsion = sums.repulsion + away * (k.repulsion * std::exp(overlap / k.repulsion_range));
        }
        sums.other = sums.other + away * (k.stiffness * std::max(0.0, overlap));
        sums.to_the_right += side * (1 - dot(offset, offset) / (k.range * k.range));
        if (cosine > 0) {
            sums.opposed = sums.opposed || (facing <= 0 && overlap > -0.4);
            const double width = (facing > 0 ? k.headway_width : k.oncoming_width) * m_bodies[i].walker.radius / 0.2 +
                                 (facing > 0 ? k.headway_spread * dot(way, offset) : 0);
            const double gap = dot(way, offset) - bodies + (facing > 0 ? 0 : k.oncoming_slack);
            const bool follows = facing <= 0 || dot(way + m_headings[j], offset) > 0;
            if (follows && std::abs(side) < width && gap < sums.gap) {
                sums.gap = gap;
                sums.leader_side = side;
            }
            const double courtesy =
                std::clamp(1 + 3 * (dot(m_bodies[j].state.velocity, m_headings[j]) - speed), 0.0, 3.0);
            const double aside = k.sidestep * (m_bodies[j].held ? 0.5 : std::max(0.0, -facing) * courtesy) * cosine *
                                 nearness * std::max(0.0, 1 - std::abs(side) / 0.6);
            sums.other = sums.other + right_of(way) * (side > k.keep_right ? -aside : aside);
        }
        const double left = cross(m_headings[j], offset);
        if (m_bodies[i].held && dot(m_headings[j], offset) < 0 && std::abs(left) < bodies) {
            sums.other =
                sums.other + right_of(m_headings[j]) * (k.giving_way * nearness * (left > -k.keep_right ? -1 : 1));
        }
    }

    const Field& m_field;
    Forces m_forces;
    std::vector<Body> m_bodies;
    std::vector<Point> m_headings;
};

}  // namespace scenario::test
