#include <fmt/core.h>

#include <cmath>

#include "formats/pedestrian/field/maps/maps.hpp"
#include "libscenario/pedestrian/field/data.hpp"

namespace scenario {

Raster raster_over(const FieldSummary& field, Point origin, double cell_metres, int width, int height) {
    const Layout& layout = field.layout();
    if (!layout.geotransform) {
        return {
            .width = width, .height = height, .geotransform = {{origin.x, cell_metres, 0, origin.y, 0, cell_metres}}};
    }
    const auto& to_crs = *layout.geotransform;
    const Point corner = origin / field.metres_per_pixel();
    const double side = cell_metres / field.metres_per_pixel();
    return {.width = width,
            .height = height,
            .crs = layout.crs,
            .geotransform = {{to_crs[0] + corner.x * to_crs[1] + corner.y * to_crs[2], side * to_crs[1],
                              side * to_crs[2], to_crs[3] + corner.x * to_crs[4] + corner.y * to_crs[5],
                              side * to_crs[4], side * to_crs[5]}}};
}

void write_cost_geotiff(std::ostream& out, const Field& field, const std::vector<CostMap>& costs) {
    constexpr double most_band_cells = 500e6;
    const field::Grid& grid = field.data().grid;
    const Point size = (field.bounds().max - grid.origin) / grid.cell_metres;
    if (size.x * size.y > most_band_cells) {
        throw Error{
            fmt::format("a GeoTIFF of {:.0f} by {:.0f} cells is past the limit of {:.0f} cells", size.x, size.y,
                        most_band_cells),
            fmt::format("`cell` {} fits",
                        std::ceil(100 * grid.cell_metres * std::sqrt(size.x * size.y / most_band_cells) + 0.1) / 100)};
    }
    Raster raster = raster_over(field, grid.origin, grid.cell_metres, static_cast<int>(std::ceil(size.x - 1e-6)),
                                static_cast<int>(std::ceil(size.y - 1e-6)));
    std::vector<GoalIndex> goals;
    for (GoalIndex goal = 0; goal < field.named_goal_count(); ++goal) {
        if (!costs[goal].empty()) {
            goals.push_back(goal);
            raster.band_names.push_back(field.goals()[goal].name);
        }
    }
    if (goals.empty()) {
        throw Error{"no goal is on that level, so a GeoTIFF would have no band"};
    }
    std::vector<std::uint32_t> places(field.cell_count());
    for (int row = 0; row < raster.height; ++row) {
        for (int column = 0; column < raster.width; ++column) {
            if (const Cell cell = grid.at(column, row); cell != no_cell) {
                places[cell] = row * raster.width + column;
            }
        }
    }
    write_geotiff(out, raster, [&](std::size_t index, std::span<float> band) {
        const GoalIndex goal = goals[index];
        for (Cell cell = 0; cell < places.size(); ++cell) {
            if (std::isfinite(costs[goal][cell])) {
                band[places[cell]] = costs[goal][cell];
            }
        }
    });
}

}  // namespace scenario
