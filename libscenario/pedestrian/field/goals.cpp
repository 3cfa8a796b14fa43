#include "libscenario/pedestrian/field/goals.hpp"

#include <algorithm>
#include <tuple>

#include "libscenario/base/geometry/segments.hpp"

namespace scenario {
namespace field {
namespace {

constexpr double wall_reach_metres = 0.3;
constexpr double thin_reach_metres = 0.15;
constexpr double body_radius_metres = 0.2;

/// Marching is least exact where its front is most curved, so cells this near a goal get their true distance.
constexpr double exact_cells = 12;
/// One heading cannot serve a whole cell this near a goal, so on open floor people aim at the goal itself.
constexpr double aiming_cells = 5;

bool in_box(const Box& box, Point point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
}

/// `edge` may lie on a wall, as that of a door drawn just outside the room does.
bool sees_edge(const Walls& walls, Point position, Point edge) {
    const double metres = distance(position, edge);
    return metres < 1e-3 || walls.clear(position, edge + (position - edge) * (1e-3 / metres));
}

/// From how far an area counts as reached by someone at `position`, for whom `edge` is its nearest point.
double reach_of(const Walls& walls, const Area& area, Point position, Point edge) {
    const double room = walls.distance(edge, body_radius_metres);
    if (room < body_radius_metres && room + 0.02 < walls.distance(position, wall_reach_metres)) {
        return wall_reach_metres;
    }
    return area.thin ? thin_reach_metres : 0;
}

bool is_at_goal(const FieldData& field, const Area& area, Cell cell, Point centre, Point edge) {
    const double metres = distance(centre, edge);
    const double touch = half_diagonal(field.grid);
    if (field.options.cost != PathCost::paper && metres <= aiming_cells * field.grid.cell_metres &&
        field.clearances[cell] * clearance_unit_metres > metres + touch + body_radius_metres) {
        return true;
    }
    return metres <= touch + wall_reach_metres && sees_edge(field.walls, centre, edge) &&
           (metres <= touch || metres <= touch + reach_of(field.walls, area, centre, edge));
}

bool has_room(const Field& field, Point position, double radius) {
    const Cell cell = field.cell_at(position);
    return cell != no_cell && (field.clearance(cell) >= radius || field.wall_distance(position, radius) >= radius);
}

Point point_in(const Box& box, Random& random) {
    return {random.uniform(box.min.x, box.max.x), random.uniform(box.min.y, box.max.y)};
}

/// An area that is on the floor, drawn in proportion to the box around it and its margin.
std::size_t draw_area(const std::vector<Area>& areas, double margin, Random& random) {
    std::size_t drawn = 0;
    double total = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        if (areas[i].middle) {
            const Box box = grown(areas[i].box, margin + 1e-3);
            total += box.width() * box.height();
            drawn = random.uniform() * total <= box.width() * box.height() ? i : drawn;
        }
    }
    return drawn;
}

}  // namespace

Area describe_area(const Polygon& outline) {
    double perimeter = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        perimeter += distance(outline[i], outline[(i + 1) % outline.size()]);
    }
    return {bounding_box(outline), 2 * std::abs(signed_area(outline)) <= thin_reach_metres * perimeter};
}

std::vector<Seed> seeds_of(const FieldData& field, GoalIndex goal, std::size_t area) {
    const Polygon& outline = field.goals[goal].areas[area];
    const Area& about = field.areas[goal][area];
    if (outline.empty()) {
        return {};
    }
    const double margin = std::max(exact_cells * field.grid.cell_metres, half_diagonal(field.grid) + wall_reach_metres);
    const Box box = grown(about.box, margin);
    const Square first = square_of(field.grid, box.min);
    const Square last = square_of(field.grid, box.max);
    std::vector<Seed> seeds;
    for (std::uint32_t row = first.row; row <= last.row; ++row) {
        for (std::uint32_t column = first.column; column <= last.column; ++column) {
            const Cell cell = field.grid.at(column, row);
            if (cell == no_cell || field.clearances[cell] == 0) {
                continue;
            }
            const Point centre = centre_of(field.grid, {column, row});
            const Point edge = contains(outline, centre) ? centre : nearest_point(outline, centre);
            const double metres = distance(centre, edge);
            if (metres <= margin) {
                seeds.push_back(
                    {{column, row}, cell, edge - centre, metres, is_at_goal(field, about, cell, centre, edge)});
            }
        }
    }
    return seeds;
}

std::optional<Point> middle_of(const FieldData& field, const Polygon& outline, const std::vector<Seed>& seeds) {
    if (std::ranges::none_of(seeds, &Seed::at_goal)) {
        return std::nullopt;
    }
    const Point middle = centroid(outline);
    if (contains(outline, middle) && steering_square(field, middle)) {
        return middle;
    }
    const auto rank = [&](const Seed& seed) {
        const bool cramped = field.clearances[seed.cell] * clearance_unit_metres < body_radius_metres;
        return std::tuple{!seed.at_goal, cramped, seed.metres, distance(centre_of(field.grid, seed.square), middle)};
    };
    return centre_of(field.grid, std::ranges::min(seeds, {}, rank).square);
}

std::optional<std::size_t> area_around(const FieldData& field, GoalIndex goal, Point position) {
    for (std::size_t i = 0; i < field.areas[goal].size(); ++i) {
        if (in_box(field.areas[goal][i].box, position) && contains(field.goals[goal].areas[i], position)) {
            return i;
        }
    }
    return std::nullopt;
}

std::optional<Point> way_in_point(const FieldData& field, GoalIndex goal, Point position) {
    std::optional<Point> best;
    const double margin = (aiming_cells + 1) * field.grid.cell_metres + wall_reach_metres;
    for (std::size_t i = 0; i < field.areas[goal].size(); ++i) {
        if (field.areas[goal][i].middle && in_box(grown(field.areas[goal][i].box, margin), position)) {
            const Point edge = nearest_point(field.goals[goal].areas[i], position);
            if ((!best || distance(position, edge) < distance(position, *best)) &&
                sees_edge(field.walls, position, edge)) {
                best = edge;
            }
        }
    }
    return best;
}

}  // namespace field

std::string gate_goal_name(std::string_view gate_id) {
    return "gate:" + std::string{gate_id};
}

std::optional<std::size_t> Field::reached(GoalIndex goal, Point position) const {
    if (const auto area = field::area_around(*m_data, goal, position)) {
        return area;
    }
    for (std::size_t i = 0; i < m_data->areas[goal].size(); ++i) {
        const field::Area& area = m_data->areas[goal][i];
        if (area.middle && field::in_box(grown(area.box, field::wall_reach_metres), position)) {
            const Point edge = nearest_point(m_data->goals[goal].areas[i], position);
            const double metres = scenario::distance(position, edge);
            if (metres <= field::wall_reach_metres &&
                metres <= field::reach_of(m_data->walls, area, position, edge) + 1e-6 &&
                field::sees_edge(m_data->walls, position, edge)) {
                return i;
            }
        }
    }
    return std::nullopt;
}

// Where a corner hides the goal, the centre of the cell is known to see it.
Point Field::way_in(GoalIndex goal, Point position) const {
    auto aim = field::way_in_point(*m_data, goal, position);
    if (!aim) {
        const auto square = field::steering_square(*m_data, position);
        aim = square ? field::centre_of(*m_grid, *square) : position;
    }
    const double metres = scenario::distance(position, *aim);
    return metres > 0 ? (*aim - position) / metres : Point{};
}

std::optional<Point> Field::middle(GoalIndex goal, std::size_t area) const {
    return m_data->areas.at(goal).at(area).middle;
}

Point Field::random_point(GoalIndex goal, Random& random, double radius, double margin) const {
    constexpr int attempts = 400;
    const auto& areas = m_data->areas.at(goal);
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const std::size_t area = field::draw_area(areas, margin, random);
        const Polygon& outline = m_data->goals[goal].areas[area];
        const Point point = field::point_in(grown(areas[area].box, margin), random);
        if (field::has_room(*this, point, radius) &&
            (contains(outline, point) || (scenario::distance(point, nearest_point(outline, point)) < margin &&
                                          in_sight(point, *areas[area].middle)))) {
            return point;
        }
    }
    const Point middle = *areas[field::draw_area(areas, margin, random)].middle;
    for (int attempt = 1; attempt <= attempts; ++attempt) {
        const Point point = field::point_in(grown({middle, middle}, radius + 0.01 * attempt), random);
        if (field::has_room(*this, point, radius) && in_sight(point, middle)) {
            return point;
        }
    }
    return middle;
}

}  // namespace scenario
