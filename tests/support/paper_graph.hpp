#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "libscenario/pedestrian/field/cell_graph.hpp"

namespace scenario::test {

/// The paper's search done by Boost.Graph, in its fastest kind of graph. Edges run against the way people walk.
class PaperGraph {
public:
    explicit PaperGraph(const field::CellGraph& cells) {
        const double most = std::ranges::max(cells.wall_metres);
        std::vector<std::pair<Cell, Cell>> edges;
        std::vector<double> weights;
        for (Cell j = 0; j < cells.wall; ++j) {
            const auto add = [&](Cell i, double length) {
                if (i != cells.wall) {
                    edges.emplace_back(j, i);
                    weights.push_back(length * cells.cell_metres - cells.wall_metres[j] + most);
                }
            };
            for (const Cell i : cells.links[j]) {
                add(i, 1);
            }
            for (const auto across : {field::left, field::right}) {
                for (const auto along : {field::up, field::down}) {
                    const Cell i = cells.links[cells.links[j][across]][along];
                    add(i == cells.links[cells.links[j][along]][across] ? i : cells.wall, std::sqrt(2.0));
                }
            }
        }
        m_graph = Graph{boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), cells.wall};
    }

    /// From each cell to the nearest of those that cost nothing in `ours`.
    [[nodiscard]] std::vector<double> costs(const std::vector<float>& ours) const {
        std::vector<Cell> goal;
        for (Cell cell = 0; cell < ours.size(); ++cell) {
            if (ours[cell] == 0) {
                goal.push_back(cell);
            }
        }
        std::vector<double> costs(ours.size());
        boost::dijkstra_shortest_paths(
            m_graph, goal.begin(), goal.end(), boost::dummy_property_map{},
            boost::make_iterator_property_map(costs.begin(), get(boost::vertex_index, m_graph)),
            get(boost::edge_bundle, m_graph), get(boost::vertex_index, m_graph), std::less{}, std::plus{},
            std::numeric_limits<double>::infinity(), 0.0, boost::default_dijkstra_visitor{});
        return costs;
    }

private:
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double, boost::no_property,
                                                     Cell, Cell>;
    Graph m_graph;
};

}  // namespace scenario::test
