#pragma once

#include <scenario/field.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

#include "libscenario/pedestrian/field/walls.hpp"

namespace scenario::field {

using detail::clearance_unit_metres;
using detail::Grid;
using detail::Tile;

inline constexpr std::uint32_t tile_side = 8;
inline constexpr std::uint32_t block_side = 128;
inline constexpr std::uint32_t tiles_in_block = 256;
inline constexpr std::uint32_t most_squares_a_side = 131072;

/// A square of the grid, floor or not. A step off the top or the left wraps round to a square outside the grid.
struct Square {
    std::uint32_t column{};
    std::uint32_t row{};

    [[nodiscard]] Square moved(int right, int down) const { return {column + right, row + down}; }
};

[[nodiscard]] inline Cell cell_of(const Grid& grid, Square square) {
    return grid.at(square.column, square.row);
}

[[nodiscard]] inline Point centre_of(const Grid& grid, Square square) {
    return grid.origin + Point{square.column + 0.5, square.row + 0.5} * grid.cell_metres;
}

/// The square around a position, or the nearest one if it is outside the grid.
[[nodiscard]] inline Square square_of(const Grid& grid, Point position) {
    const Point at = (position - grid.origin) * grid.cells_per_metre;
    return {static_cast<std::uint32_t>(std::clamp(at.x, 0.0, grid.columns - 1.0)),
            static_cast<std::uint32_t>(std::clamp(at.y, 0.0, grid.rows - 1.0))};
}

[[nodiscard]] inline double half_diagonal(const Grid& grid) {
    return grid.cell_metres * std::sqrt(0.5);
}

[[nodiscard]] inline Square corner_of_block(const Grid& grid, std::size_t block) {
    const std::size_t across = grid.columns / block_side;
    return {static_cast<std::uint32_t>(block % across * block_side),
            static_cast<std::uint32_t>(block / across * block_side)};
}

[[nodiscard]] inline const Tile& tile_of(const Grid& grid, Square square) {
    const std::uint32_t block = square.row / block_side * (grid.columns / block_side) + square.column / block_side;
    return grid.tiles[grid.blocks[block] + square.row / tile_side % 16 * 16 + square.column / tile_side % 16];
}

/// A grid over `bounds` with no floor yet. Its lines fall on multiples of the cell size.
[[nodiscard]] Grid empty_grid(const Box& bounds, double cell_metres);

/// Sets the `first` of every tile from the `floor` of those before it, and gives the number of cells.
std::size_t number_cells(Grid& grid);

/// Its cells are the squares whose centres are on the floor.
[[nodiscard]] Grid floor_grid(const Walls& walls, double cell_metres);

[[nodiscard]] inline std::size_t cell_count(const Grid& grid) {
    return grid.tiles.back().first + std::popcount(grid.tiles.back().floor);
}

}  // namespace scenario::field
