#pragma once

#include <scenario/field.hpp>

#include <functional>
#include <vector>

#include "libscenario/pedestrian/field/cell_graph.hpp"
#include "libscenario/pedestrian/field/data.hpp"
#include "libscenario/pedestrian/field/places.hpp"
#include "libscenario/pedestrian/field/solve.hpp"

namespace scenario::field {

inline constexpr double least_cell_metres = 0.01;
inline constexpr double most_cell_metres = 5;
inline constexpr double most_cells = 100e6;
inline constexpr double most_headings = 2e9;
/// Positions keep a precision well under a micrometre up to here.
inline constexpr double most_coordinate_metres = 2e7;

/// Receives Solution::cost_metres of each goal on each of its levels, on any thread.
using CostSink = std::function<void(LevelIndex, GoalIndex, std::vector<float>)>;

/// The stages of build_field(), apart so that tests and benchmarks can reach the graph and the costs.
class FieldBuilder {
public:
    /// Checks the layout, and makes the walls, the grid and the graph.
    FieldBuilder(Layout layout, const FieldOptions& options, Reporter& reporter);

    [[nodiscard]] const FieldData& data(LevelIndex level = 0) const { return *m_parts.levels[level]; }
    /// Its distances come with finish().
    [[nodiscard]] FieldSummary summary() const { return FieldSummary{m_parts.whole}; }
    [[nodiscard]] const CellGraph& graph(LevelIndex level = 0) const { return m_floors[level].graph; }
    [[nodiscard]] Solution solve(GoalIndex goal, LevelIndex level = 0) const;
    /// Solves every goal. Call it once.
    [[nodiscard]] Field finish(const CostSink& sink = {});

private:
    struct Floor {
        CellGraph graph;
        std::vector<std::vector<std::vector<Seed>>> seeds;  ///< By goal and area.
    };

    void lay_floor(LevelIndex level, const std::vector<Polygon>& rings);
    void check_places() const;
    void check_gates(const Field& field) const;

    FieldParts m_parts;
    std::vector<Floor> m_floors;  ///< By level.
    Reporter& m_reporter;
};

}  // namespace scenario::field
