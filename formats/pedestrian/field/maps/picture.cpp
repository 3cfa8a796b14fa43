#include <algorithm>
#include <array>
#include <cmath>

#include "formats/io/gdal/drawing.hpp"
#include "formats/pedestrian/field/maps/maps.hpp"

namespace scenario {
namespace {

constexpr double long_side_pixels = 2400;
constexpr double border_pixels = 16;
constexpr int cost_bands = 40;
constexpr double sample_paths = 60;

constexpr Colour cut_off_colour{200, 200, 200};
constexpr Colour wall_colour{40, 40, 40};
constexpr Colour path_colour{120, 20, 70};
constexpr Colour goal_colour{220, 30, 30};
constexpr Colour other_goal_colour{255, 140, 0};

/// From yellow at 0 to blue at 1, in bands of which every other one is darker, so that they read as contour lines.
Colour cost_colour(double share) {
    constexpr std::array<Colour, 3> ramp{{{255, 245, 170}, {140, 215, 180}, {110, 160, 230}}};
    const int band = std::min(cost_bands - 1, static_cast<int>(share * cost_bands));
    const double place = 2.0 * band / cost_bands;
    const Colour from = ramp[static_cast<int>(place)];
    const Colour to = ramp[static_cast<int>(place) + 1];
    const auto mix = [&](double a, double b) {
        return static_cast<std::uint8_t>(std::lerp(a, b, place - std::floor(place)) * (band % 2 == 0 ? 1 : 0.93));
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

void draw_costs(Picture& picture, const Field& field, const CostMap& costs, const View& view) {
    float most = 1e-3F;
    for (const float cost : costs) {
        most = std::isfinite(cost) ? std::max(most, cost) : most;
    }
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (const Cell cell = field.cell_at(view.origin + Point{x + 0.5, y + 0.5} / view.zoom); cell != no_cell) {
                picture.set(x, y, std::isfinite(costs[cell]) ? cost_colour(costs[cell] / most) : cut_off_colour);
            }
        }
    }
}

void draw_stroke(Picture& picture, Point from, Point to, Colour colour) {
    const int steps = static_cast<int>(2 * distance(from, to)) + 1;
    for (int step = 0; step <= steps; ++step) {
        const Point at = from + (to - from) * step / steps;
        picture.set(static_cast<int>(at.x), static_cast<int>(at.y), colour);
    }
}

/// The middles of the goals, and points spread evenly over the floor.
std::vector<Point> path_starts(const Field& field) {
    std::vector<Point> starts;
    for (GoalIndex goal = 0; goal < field.goals().size(); ++goal) {
        for (std::size_t area = 0; area < field.goals()[goal].areas.size(); ++area) {
            if (const auto middle = field.middle(goal, area)) {
                starts.push_back(*middle);
            }
        }
    }
    const Box bounds = field.bounds();
    const double spacing =
        field.cell_metres() * std::max(1.0, std::sqrt(static_cast<double>(field.cell_count()) / sample_paths));
    for (int row = 0; row * spacing < bounds.height(); ++row) {
        for (int column = 0; column * spacing < bounds.width(); ++column) {
            starts.push_back(bounds.min + Point{column + 0.5, row + 0.5} * spacing);
        }
    }
    return starts;
}

}  // namespace

Picture draw_field(const Field& field, GoalIndex goal, const CostMap& costs) {
    const Box bounds = field.bounds();
    const double zoom = (long_side_pixels - 2 * border_pixels) / std::max(bounds.width(), bounds.height());
    const View view{bounds.min - Point{border_pixels, border_pixels} / zoom, zoom};
    Picture picture{static_cast<int>(std::lround(bounds.width() * zoom + 2 * border_pixels)),
                    static_cast<int>(std::lround(bounds.height() * zoom + 2 * border_pixels))};
    draw_costs(picture, field, costs, view);
    for (const Goal& other : field.goals()) {
        for (const Polygon& area : other.areas) {
            fill_polygon(picture, area, other_goal_colour, view);
        }
    }
    for (const Polygon& area : field.goals()[goal].areas) {
        fill_polygon(picture, area, goal_colour, view);
    }
    for (const Segment& wall : field.walls()) {
        draw_stroke(picture, view(wall.from), view(wall.to), wall_colour);
    }
    for (const Point start : path_starts(field)) {
        const auto path = field.path(start, goal);
        for (std::size_t i = 1; i < path.size(); ++i) {
            draw_stroke(picture, view(path[i - 1]), view(path[i]), path_colour);
        }
        if (!path.empty()) {
            fill_polygon(picture, rectangle(view(start) - Point{2, 2}, view(start) + Point{2, 2}), path_colour);
        }
    }
    return picture;
}

}  // namespace scenario
