#include "libscenario/pedestrian/field/grid.hpp"

#include <algorithm>
#include <vector>

namespace scenario::field {
namespace {

/// The first square whose centre is at or past `offset_metres` from the origin.
std::uint32_t first_centre(const Grid& grid, double offset_metres) {
    return static_cast<std::uint32_t>(std::max(0.0, std::ceil(offset_metres * grid.cells_per_metre - 0.5)));
}

void fill_row(Grid& grid, std::uint32_t row, std::uint32_t begin, std::uint32_t end) {
    while (begin < end) {
        std::uint32_t& block = grid.blocks[row / block_side * (grid.columns / block_side) + begin / block_side];
        if (block == 0) {
            block = grid.tiles.size();
            grid.tiles.resize(grid.tiles.size() + tiles_in_block);
        }
        const std::uint32_t count = std::min(end - begin, tile_side - begin % tile_side);
        const std::uint64_t run = (std::uint64_t{1} << count) - 1;
        grid.tiles[block + row / tile_side % 16 * 16 + begin / tile_side % 16].floor |=
            run << (row % tile_side * tile_side + begin % tile_side);
        begin += count;
    }
}

}  // namespace

Grid empty_grid(const Box& bounds, double cell_metres) {
    Grid grid{.cell_metres = cell_metres, .cells_per_metre = 1 / cell_metres};
    grid.origin = Point{std::floor(bounds.min.x / cell_metres), std::floor(bounds.min.y / cell_metres)} * cell_metres;
    const Point size = (bounds.max - grid.origin) / cell_metres;
    grid.columns = (static_cast<std::uint32_t>(size.x + 1) / block_side + 1) * block_side;
    grid.rows = (static_cast<std::uint32_t>(size.y + 1) / block_side + 1) * block_side;
    grid.blocks.resize(std::size_t{grid.columns / block_side} * (grid.rows / block_side));
    grid.tiles.resize(tiles_in_block);
    return grid;
}

std::size_t number_cells(Grid& grid) {
    std::size_t count = 0;
    for (Tile& tile : grid.tiles) {
        tile.first = count;
        count += std::popcount(tile.floor);
    }
    return count;
}

Grid floor_grid(const Walls& walls, double cell_metres) {
    Grid grid = empty_grid(walls.bounds(), cell_metres);
    std::vector<std::vector<std::uint32_t>> crossings(grid.rows);
    for (std::size_t i = 0; i < walls.boundary_count(); ++i) {
        const Point from = walls.segments()[i].from - grid.origin;
        const Point to = walls.segments()[i].to - grid.origin;
        const std::uint32_t end = first_centre(grid, std::max(from.y, to.y));
        for (std::uint32_t row = first_centre(grid, std::min(from.y, to.y)); row < end; ++row) {
            const double share = std::clamp(((row + 0.5) * cell_metres - from.y) / (to.y - from.y), 0.0, 1.0);
            crossings[row].push_back(first_centre(grid, from.x + share * (to.x - from.x)));
        }
    }
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        auto& columns = crossings[row];
        std::ranges::sort(columns);
        for (std::size_t i = 1; i < columns.size(); i += 2) {
            fill_row(grid, row, columns[i - 1], columns[i]);
        }
    }
    number_cells(grid);
    return grid;
}

}  // namespace scenario::field
