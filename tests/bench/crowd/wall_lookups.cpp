// Prints how many times as fast as the field's index of walls the crowd's is, at finding the wall beside a walker.

#include <scenario/field.hpp>

#include <fmt/core.h>

#include <ctime>
#include <vector>

#include "libscenario/pedestrian/crowd/walls.hpp"

using namespace scenario;

int main() {
    Layout layout{.contour = rectangle({0, 0}, {100, 100}), .metres_per_pixel = 1};
    layout.goals.push_back({"end", {rectangle({0, 0}, {1, 1})}});
    Random random{1, "walls"};
    const auto anywhere = [&] { return Point{random.uniform(2, 98), random.uniform(2, 98)}; };
    for (int pillar = 0; pillar < 600; ++pillar) {
        const Point corner = anywhere();
        layout.holes.push_back(rectangle(corner, corner + Point{2, 1}));
    }
    const Field field = build_field(layout);
    const crowd::WallIndex index{field.walls(), field.bounds(), {}, 2};
    std::vector<Point> points(1'000'000);
    std::ranges::generate(points, anywhere);

    double difference = 0;
    const std::clock_t start = std::clock();
    for (const Point point : points) {
        difference += field.wall_distance(point, 0.55);
    }
    const std::clock_t middle = std::clock();
    for (const Point point : points) {
        difference -= index.nearest({static_cast<float>(point.x), static_cast<float>(point.y)}, 0.55F).distance;
    }
    fmt::print("{:.1f}\n", static_cast<double>(middle - start) / static_cast<double>(std::clock() - middle));
    return std::abs(difference) < 1 ? 0 : 1;
}
