#pragma once

#include <scenario/field.hpp>

#include <functional>
#include <vector>

#include "libscenario/pedestrian/field/cell_graph.hpp"
#include "libscenario/pedestrian/field/data.hpp"
#include "libscenario/pedestrian/field/solve.hpp"

namespace scenario::field {

inline constexpr double least_cell_metres = 0.01;
inline constexpr double most_cell_metres = 5;
inline constexpr std::size_t most_goals = 2000;
inline constexpr double most_cells = 100e6;
inline constexpr double most_headings = 2e9;
/// Positions keep a precision well under a micrometre up to here.
inline constexpr double most_coordinate_metres = 2e7;

/// Receives Solution::cost_metres of each goal, on any thread.
using CostSink = std::function<void(GoalIndex, std::vector<float>)>;

/// The stages of build_field(), apart so that tests and benchmarks can reach the graph and the costs.
class FieldBuilder {
public:
    /// Checks the layout, and makes the walls, the grid and the graph.
    FieldBuilder(Layout layout, const FieldOptions& options, Reporter& reporter);

    [[nodiscard]] const FieldData& data() const { return *m_data; }
    /// Its distances come with finish().
    [[nodiscard]] FieldSummary summary() const { return FieldSummary{m_data}; }
    [[nodiscard]] const CellGraph& graph() const { return m_graph; }
    [[nodiscard]] Solution solve(GoalIndex goal) const;
    /// Solves every goal. Call it once.
    [[nodiscard]] Field finish(const CostSink& sink = {});

private:
    void place_goals();
    [[nodiscard]] std::optional<double> walk_between(GoalIndex from, GoalIndex to) const;
    void check_gates(const Field& field) const;

    std::shared_ptr<FieldData> m_data;
    Reporter& m_reporter;
    CellGraph m_graph;
    std::vector<std::vector<std::vector<Seed>>> m_seeds;  ///< By goal and area.
};

}  // namespace scenario::field
