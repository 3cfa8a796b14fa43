#include "libscenario/airport/day/seats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

constexpr double farthest_seat_metres = 150;

std::vector<Seat> by_rank(std::vector<std::pair<double, Seat>> ranked) {
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Seat>::first);
    std::vector<Seat> seats(ranked.size());
    std::ranges::transform(ranked, seats.begin(), &std::pair<double, Seat>::second);
    return seats;
}

}  // namespace

bool is_in_room(const Field& field, Point point) {
    constexpr double half_width = 3.25;
    constexpr double slant = 0.7071;
    constexpr std::array<Point, 9> sides{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {slant, slant}, {-slant, slant}, {slant, -slant}, {-slant, -slant}}};
    return std::ranges::any_of(sides, [&](Point side) {
        const Point centre = point + side * half_width;
        return field.wall_distance(centre, half_width) >= half_width && field.in_sight(point, centre);
    });
}

Seating::Seating(const Field& building, LevelIndex level, std::map<GateIndex, GateDoor> gates,
                 std::uint32_t first_number)
    : m_building{building},
      m_level{level},
      m_field{building.level(level)},
      m_gates{std::move(gates)},
      m_seat_count{first_number} {
    const Field& field = m_field;
    for (const auto& [gate, door] : m_gates) {
        m_doors.push_back(door.at);
    }
    m_doorways = m_doors;
    for (const Goal& goal : field.goals()) {
        std::ranges::transform(goal.areas, std::back_inserter(m_doorways), centroid);
    }
    for (const auto* layers : {&field.layout().objects, &field.layout().items}) {
        for (const Layer& layer : *layers) {
            const std::string name = lower_case(layer.name);
            for (std::size_t shape = 0; (name == "seating" || name == "rest-space") && shape < layer.shapes.size();
                 ++shape) {
                Polygon outline = layer.shapes[shape].outline;
                std::ranges::transform(outline, outline.begin(),
                                       [&](Point pixels) { return pixels * field.metres_per_pixel(); });
                furnish(outline);
            }
        }
    }
}

bool Seating::leads_to_a_gate(Point point) const {
    return std::ranges::any_of(m_gates, [&](const auto& gate) { return m_field.reachable(gate.second.goal, point); });
}

bool Seating::is_in_doorway(Point point) const {
    constexpr double doorway_metres = 4;
    return std::ranges::any_of(
        m_doorways, [&](Point door) { return dot(door - point, door - point) < doorway_metres * doorway_metres; });
}

void Seating::furnish(const Polygon& outline) {
    constexpr double seat_metres = Seat::width;
    constexpr double row_metres = Seat::depth;
    constexpr double most_seats = 100'000;
    // Rows run along the longest edge. People come in from the floor beside the outline.
    Point along{};
    std::vector<Point> ways_in;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Point edge = outline[(corner + 1) % outline.size()] - outline[corner];
        along = norm(edge) > norm(along) ? edge : along;
        const int steps = static_cast<int>(std::min(std::ceil(norm(edge)), 500.0));
        for (int step = 0; step < steps; ++step) {
            for (const double side : {-0.5, 0.5}) {
                const Point point =
                    outline[corner] + edge * ((step + 0.5) / steps) + Point{-edge.y, edge.x} * (side / norm(edge));
                if (m_field.on_floor(point) && leads_to_a_gate(point)) {
                    ways_in.push_back(point);
                }
            }
        }
    }
    if (ways_in.empty()) {
        return;
    }
    along = along / norm(along);
    const Point across{-along.y, along.x};
    Box box;
    for (const Point corner : outline) {
        box.include({dot(corner, along), dot(corner, across)});
    }
    const double thinning =
        std::max(1.0, std::sqrt(box.width() * box.height() / seat_metres / row_metres / most_seats));
    const int columns = static_cast<int>(std::clamp(box.width() / seat_metres / thinning, 1.0, most_seats));
    const int rows = static_cast<int>(std::clamp(box.height() / row_metres / thinning, 1.0, most_seats));
    std::vector<Seat> seats;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Point at = along * (box.min.x + (column + 0.5) * box.width() / columns) +
                             across * (box.min.y + (row + 0.5) * box.height() / rows);
            if (contains(outline, at) && !is_in_doorway(at)) {
                const bool walkable = m_field.on_floor(at) && leads_to_a_gate(at);
                const auto away = [&](Point way) { return dot(way - at, way - at); };
                seats.push_back({at, walkable ? at : std::ranges::min(ways_in, {}, away), 0, m_seat_count++});
            }
        }
    }
    if (!seats.empty()) {
        m_blocks.push_back(std::move(seats));
    }
}

std::vector<Seat> Seating::seats_near(GateIndex gate) const {
    constexpr double taste_metres = 12;  // People do not fill the seats strictly from the nearest one.
    const Point door = m_gates.at(gate).at;
    const GoalIndex goal = m_gates.at(gate).goal;
    const double bridge = m_field.distance_from(door, goal).value_or(0);
    std::vector<std::pair<double, Seat>> ranked;
    for (const std::vector<Seat>& block : m_blocks) {
        const Point way_in =
            std::ranges::min(block, {}, [&](const Seat& seat) { return distance(seat.access, door); }).access;
        const auto to_gate =
            distance(way_in, door) < farthest_seat_metres ? m_field.distance_from(way_in, goal) : std::nullopt;
        for (Seat seat : to_gate ? block : std::vector<Seat>{}) {
            seat.metres = std::max(*to_gate - bridge, distance(way_in, door)) + distance(way_in, seat.at);
            if (seat.metres < farthest_seat_metres && m_field.reachable(goal, seat.access)) {
                ranked.emplace_back(seat.metres + Random{seat.number, "seat"}.uniform(0, taste_metres), seat);
            }
        }
    }
    return by_rank(std::move(ranked));
}

/// Along the walls first, and nearer to this gate than to any other that is in sight.
std::vector<Seat> Seating::floor_near(GateIndex gate) const {
    constexpr double pitch = Seat::pitch;  // All gates use one lattice, from which each person strays a little.
    constexpr double stray = 0.2;
    constexpr int reach = 28;
    constexpr double body_room = 0.35;
    constexpr double aisle_metres = 4;
    constexpr double aisle_penalty = 6;  // A metre away from the wall is as bad as this many from the gate.
    const Point door = m_gates.at(gate).at;
    std::vector<Point> rivals;
    std::ranges::copy_if(m_doors, std::back_inserter(rivals),
                         [&](Point other) { return distance(other, door) < 2 * reach * pitch; });
    std::vector<Point> chairs;
    for (const std::vector<Seat>& block : m_blocks) {
        for (const Seat& seat : block) {
            if (seat.at == seat.access && distance(seat.at, door) < (reach + 1) * pitch) {
                chairs.push_back(seat.at);
            }
        }
    }
    std::array<std::vector<std::pair<double, Seat>>, 2> ranked;  // In passages, and in rooms.
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const Point square{std::floor(door.x / pitch) + column, std::floor(door.y / pitch) + row};
            Random random{static_cast<std::uint64_t>(std::llround(square.x * 65'536 + square.y)), "floor"};
            const Point at = (square + Point{0.5, 0.5}) * pitch +
                             Point{random.uniform(-stray, stray), random.uniform(-stray, stray)};
            const double metres = distance(at, door);
            const auto nearer = [&](Point rival) {
                return distance(at, rival) < metres && m_field.in_sight(rival, at);
            };
            const auto touches = [&](Point chair) { return distance(chair, at) < 1; };
            if (metres > reach * pitch || !m_field.reachable(m_gates.at(gate).goal, at) ||
                !m_field.in_sight(door, at) || is_in_doorway(at) || std::ranges::any_of(rivals, nearer) ||
                std::ranges::any_of(chairs, touches)) {
                continue;
            }
            if (const double room = m_field.wall_distance(at, aisle_metres); room >= body_room) {
                ranked[is_in_room(m_field, at) ? 1 : 0].emplace_back(metres + aisle_penalty * room,
                                                                     Seat{at, at, metres});
            }
        }
    }
    // Only a terminal that is all passages has people wait in one.
    return by_rank(std::move(ranked[is_in_room(m_field, door) || !ranked[1].empty() ? 1 : 0]));
}

WaitingArea Seating::area_of(GateIndex gate) const {
    constexpr std::size_t boarding_line_length = 18;
    const Point door = m_gates.at(gate).at;
    const std::vector<Point> way = m_field.path(door, m_gates.at(gate).way_out);
    const auto ahead = std::ranges::find_if(way, [&](Point point) { return distance(point, door) > 8; });
    const Point back = ahead == way.end() ? Point{0, 1} : (*ahead - door) / distance(*ahead, door);
    const std::array heads{journey::LineHead{m_gates.at(gate).goal, door, back, 0, boarding_line_length, m_level}};
    WaitingArea area{seats_near(gate), journey::lay_out_lines(m_building, heads).front()};
    for (const Seat& seat : floor_near(gate)) {
        if (std::ranges::none_of(area.boarding_line.spots, [&](Point spot) { return distance(spot, seat.at) < 0.8; })) {
            area.seats.push_back(seat);
        }
    }
    if (area.seats.empty()) {
        area.seats.push_back({door, door});
    }
    return area;
}

}  // namespace scenario::airport
