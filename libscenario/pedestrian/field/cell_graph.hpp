#pragma once

#include <scenario/field.hpp>

#include <array>
#include <cstdint>
#include <vector>

#include "libscenario/pedestrian/field/grid.hpp"

namespace scenario::field {

enum Side : std::uint8_t { left, right, up, down };

/// The graph that fields are worked out on. It has one node more than the grid has cells: the wall.
struct CellGraph {
    double cell_metres{};
    Cell wall{};
    /// By Side, the cell that a straight step leads to, or `wall` if it would meet one.
    std::vector<std::array<Cell, 4>> links;
    /// From each centre to the nearest wall. Only PathCost::paper has it right beyond 5 m.
    std::vector<float> wall_metres;
    /// What crossing each cell costs, with `open_slowness` for its length alone.
    std::vector<std::uint8_t> slowness;

    /// Whether both ways round to a diagonal neighbour are open, or else both end at the wall.
    [[nodiscard]] bool square_is_open(Cell cell, Side across, Side along) const {
        return links[links[cell][across]][along] == links[links[cell][along]][across];
    }
};

inline constexpr std::uint8_t open_slowness = 32;

[[nodiscard]] CellGraph build_cell_graph(const Grid& grid, const Walls& walls, const FieldOptions& options);

/// FieldData::clearances for the graph's cells.
[[nodiscard]] std::vector<std::uint8_t> clearances_of(const CellGraph& graph);

}  // namespace scenario::field
