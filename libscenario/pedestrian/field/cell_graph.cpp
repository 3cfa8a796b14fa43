#include "libscenario/pedestrian/field/cell_graph.hpp"

#include <algorithm>
#include <limits>

#include "libscenario/base/core/parallel.hpp"

namespace scenario::field {
namespace {

constexpr double far_metres = 5;

/// Finds the wall distances and links of one block. It quarters the block down to tiles, and hands each quarter only
/// the walls that can be the nearest to one of its cells or cut one of its links.
class BlockSurvey {
public:
    BlockSurvey(const Grid& grid, const Walls& walls, double limit_metres, CellGraph& graph)
        : m_grid{grid}, m_walls{walls}, m_limit_metres{limit_metres}, m_graph{graph} {}

    void survey(Square corner) {
        const Point middle = middle_of(corner, block_side);
        const double radius = block_side * half_diagonal(m_grid);
        double nearest = radius;
        while (nearest < m_limit_metres && m_walls.distance(middle, nearest) == nearest) {
            nearest *= 2;
        }
        std::vector<Segment> walls;
        for (const std::uint32_t i : m_walls.near(middle, reach(nearest, radius))) {
            walls.push_back(m_walls.segments()[i]);
        }
        survey_part(corner, block_side, walls);
    }

private:
    [[nodiscard]] Point middle_of(Square corner, std::uint32_t side) const {
        return centre_of(m_grid, corner) + Point{side - 1.0, side - 1.0} * (m_grid.cell_metres / 2);
    }

    /// How far the walls that matter can be from the middle of a part, if the nearest is `nearest` from it.
    [[nodiscard]] double reach(double nearest, double radius) const {
        return radius + std::max(std::min(nearest + radius, m_limit_metres), m_grid.cell_metres);
    }

    void survey_part(Square corner, std::uint32_t side, const std::vector<Segment>& candidates) {
        if (side == tile_side && tile_of(m_grid, corner).floor == 0) {
            return;
        }
        const Point middle = middle_of(corner, side);
        double nearest = std::numeric_limits<double>::infinity();
        m_distances.clear();
        for (const Segment& wall : candidates) {
            m_distances.push_back(distance(middle, nearest_point(wall, middle)));
            nearest = std::min(nearest, m_distances.back());
        }
        const double limit = reach(nearest, side * half_diagonal(m_grid));
        std::vector<Segment> walls;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (m_distances[i] <= limit) {
                walls.push_back(candidates[i]);
            }
        }
        if (side == tile_side) {
            survey_tile(corner, walls);
            return;
        }
        const int half = static_cast<int>(side / 2);
        for (const Square quarter : {corner, corner.moved(half, 0), corner.moved(0, half), corner.moved(half, half)}) {
            survey_part(quarter, side / 2, walls);
        }
    }

    /// The squared distance from each square of a tile to the nearest wall.
    [[nodiscard]] std::array<double, 64> squared_distances(Square corner, const std::vector<Segment>& walls) const {
        std::array<double, 64> least{};
        least.fill(m_limit_metres * m_limit_metres);
        for (const Segment& wall : walls) {
            const Point along = wall.to - wall.from;
            const Point scaled = along / dot(along, along);
            const Point first = centre_of(m_grid, corner) - wall.from;
            for (int row = 0; row < 8; ++row) {
                for (int column = 0; column < 8; ++column) {
                    const Point at = first + Point{1.0 * column, 1.0 * row} * m_grid.cell_metres;
                    const double share = dot(at, scaled);
                    const double clamped = (std::abs(share) - std::abs(share - 1) + 1) / 2;
                    const Point off = at - along * clamped;
                    least[row * 8 + column] = std::min(least[row * 8 + column], dot(off, off));
                }
            }
        }
        return least;
    }

    void survey_tile(Square corner, const std::vector<Segment>& walls) {
        const auto squared = squared_distances(corner, walls);
        const Tile& tile = tile_of(m_grid, corner);
        Cell cell = tile.first;
        for (std::uint64_t rest = tile.floor; rest != 0; rest &= rest - 1, ++cell) {
            const int bit = std::countr_zero(rest);
            const Square square = corner.moved(bit % 8, bit / 8);
            const double metres = std::sqrt(squared[bit]);
            const bool open = metres > m_grid.cell_metres * 1.001;
            const auto link = [&](int across, int along) {
                const Square next = square.moved(across, along);
                const Cell other = cell_of(m_grid, next);
                const bool forward = across + along > 0;
                return other != no_cell && (open || passable(forward ? square : next, forward ? next : square, walls))
                           ? other
                           : m_graph.wall;
            };
            m_graph.wall_metres[cell] = static_cast<float>(metres);
            m_graph.links[cell] = {link(-1, 0), link(1, 0), link(0, -1), link(0, 1)};
        }
    }

    [[nodiscard]] bool passable(Square from, Square to, const std::vector<Segment>& walls) const {
        const Segment step{centre_of(m_grid, from), centre_of(m_grid, to)};
        return std::ranges::none_of(walls, [&](const Segment& wall) { return meet(step, wall); });
    }

    const Grid& m_grid;
    const Walls& m_walls;
    double m_limit_metres;
    CellGraph& m_graph;
    std::vector<double> m_distances;
};

// The charge rises evenly to double at the wall. On its own that would let paths graze corners, where the inner line
// saves more than it costs, so there is a steeper one for the half of the zone in which a body would touch.
std::uint8_t slowness_at(double wall_metres, const FieldOptions& options) {
    if (options.cost != PathCost::clearance || wall_metres >= options.clearance_metres) {
        return open_slowness;
    }
    const double share = wall_metres / options.clearance_metres;
    return static_cast<std::uint8_t>(std::lround(open_slowness * (2 - share + 4 * std::max(0.0, 1 - 2 * share))));
}

/// Whether a cell is one of a few in a nook, with no link to the floor around them.
bool stranded(const CellGraph& graph, Cell start) {
    std::array<Cell, 16> group{start};
    auto* end = group.data() + 1;
    for (const auto* cell = group.data(); cell != end; ++cell) {
        if (graph.wall_metres[*cell] > 0.75 * graph.cell_metres) {
            return false;
        }
        for (const Cell next : graph.links[*cell]) {
            if (next != graph.wall && std::find(group.data(), end, next) == end) {
                if (end == group.data() + group.size()) {
                    return false;
                }
                *end++ = next;
            }
        }
    }
    return true;
}

}  // namespace

CellGraph build_cell_graph(const Grid& grid, const Walls& walls, const FieldOptions& options) {
    const auto wall = static_cast<Cell>(cell_count(grid));
    CellGraph graph{.cell_metres = grid.cell_metres, .wall = wall};
    graph.links.assign(wall + 1, {wall, wall, wall, wall});
    graph.wall_metres.resize(wall + 1);
    const double limit_metres = options.cost == PathCost::paper
                                    ? std::numeric_limits<double>::infinity()
                                    : std::max({far_metres, options.clearance_metres, 2 * grid.cell_metres});
    parallel_for(grid.blocks.size(), 16, [&](std::size_t begin, std::size_t end) {
        BlockSurvey survey{grid, walls, limit_metres, graph};
        for (std::size_t block = begin; block < end; ++block) {
            if (grid.blocks[block] != 0) {
                survey.survey(corner_of_block(grid, block));
            }
        }
    });
    graph.slowness.resize(wall + 1);
    std::ranges::transform(graph.wall_metres, graph.slowness.begin(),
                           [&](float metres) { return slowness_at(metres, options); });
    return graph;
}

std::vector<std::uint8_t> clearances_of(const CellGraph& graph) {
    std::vector<std::uint8_t> clearances(graph.wall);
    for (Cell cell = 0; cell < graph.wall; ++cell) {
        const double metres = graph.wall_metres[cell];
        if (metres > graph.cell_metres || !stranded(graph, cell)) {
            clearances[cell] =
                static_cast<std::uint8_t>(std::max(1.0, std::min(metres, far_metres) / clearance_unit_metres));
        }
    }
    return clearances;
}

}  // namespace scenario::field
