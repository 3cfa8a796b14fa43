#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "libscenario/field/mesh.hpp"

namespace scenario::test {

/// The paper's search done by Boost.Graph, in its fastest kind of graph. Edges run against the way people walk.
class PaperGraph {
public:
    explicit PaperGraph(const detail::Mesh& mesh) {
        const double most = std::ranges::max(mesh.wall_metres);
        std::vector<std::pair<Cell, Cell>> edges;
        std::vector<double> weights;
        for (Cell j = 0; j < mesh.wall; ++j) {
            const auto add = [&](Cell i, double cells) {
                if (i != mesh.wall) {
                    edges.emplace_back(j, i);
                    weights.push_back(cells * mesh.cell_metres - mesh.wall_metres[j] + most);
                }
            };
            for (const Cell i : mesh.links[j]) {
                add(i, 1);
            }
            for (const auto across : {detail::left, detail::right}) {
                for (const auto along : {detail::up, detail::down}) {
                    const Cell i = mesh.links[mesh.links[j][across]][along];
                    add(i == mesh.links[mesh.links[j][along]][across] ? i : mesh.wall, std::sqrt(2.0));
                }
            }
        }
        m_graph = Graph{boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), mesh.wall};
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
