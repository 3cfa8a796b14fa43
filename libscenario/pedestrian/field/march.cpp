#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

#include "libscenario/pedestrian/field/solve.hpp"

namespace scenario::field {
namespace {

/// Fast marching that visits each cell once and needs no heap. A cell is due one crossing after its cheapest settled
/// neighbour. Along a straight front that is its own arrival plus a constant, so cells come up in the order of their
/// arrivals, and by then both of their upwind neighbours are settled. Costs are in the graph's units of slowness, and a
/// ring holds a bucket for each unit.
class March {
public:
    explicit March(const CellGraph& graph)
        : m_graph{graph}, m_costs(graph.wall + 1, unseen), m_headings(graph.wall, Heading::unreachable_code) {
        m_costs[graph.wall] = due;
    }

    void start(std::vector<Seed> seeds) {
        std::ranges::sort(seeds, {}, [](const Seed& seed) {
            return std::tuple{seed.metres, seed.cell, !seed.at_goal, seed.to_goal.x, seed.to_goal.y};
        });
        std::vector<Cell> settled;
        for (const Seed& seed : seeds) {
            if (m_costs[seed.cell] == unseen && (seed.at_goal || has_straight_way(seed))) {
                m_costs[seed.cell] = static_cast<float>(seed.metres / m_graph.cell_metres * open_slowness);
                m_headings[seed.cell] = seed.at_goal ? Heading::at_goal_code : straight_heading(seed.to_goal);
                settled.push_back(seed.cell);
            }
        }
        call_neighbours(settled);
    }

    Solution finish() {
        for (; m_waiting > 0; ++m_now) {
            auto& bucket = m_ring[m_now % ring_size];
            for (const Cell cell : bucket) {
                if (m_costs[cell] >= due) {
                    settle(cell);
                }
            }
            call_neighbours(bucket);
            m_waiting -= bucket.size();
            bucket.clear();
        }
        m_costs.pop_back();
        const auto metres_per_unit = static_cast<float>(m_graph.cell_metres / open_slowness);
        for (float& cost : m_costs) {
            cost *= metres_per_unit;
        }
        return {std::move(m_headings), std::move(m_costs)};
    }

private:
    static constexpr float unseen = std::numeric_limits<float>::infinity();
    /// A cell that waits holds this times one more than the cost of its cheapest settled neighbour.
    static constexpr float due = 0x1p60F;
    static constexpr std::int64_t ring_size = 1024;

    struct Call {
        Cell cell;
        float neighbour_cost;
    };

    /// Whether the cells between this one and the goal are open floor, each with a straight way of its own.
    [[nodiscard]] bool has_straight_way(const Seed& seed) const {
        const auto& links = m_graph.links[seed.cell];
        const auto settled_towards = [&](double offset, Side back, Side on) {
            return std::abs(offset) <= m_graph.cell_metres / 2 || m_costs[links[offset < 0 ? back : on]] < due;
        };
        return m_graph.slowness[seed.cell] == open_slowness && seed.metres > m_graph.cell_metres * 0.71 &&
               settled_towards(seed.to_goal.x, left, right) && settled_towards(seed.to_goal.y, up, down);
    }

    /// Straight to the goal, but not towards a neighbour that is no nearer to it.
    [[nodiscard]] std::uint8_t straight_heading(Point to_goal) const {
        const auto part = [&](double offset) {
            return std::abs(offset) > m_graph.cell_metres / 2 ? std::abs(offset) : 0;
        };
        return heading_code(to_goal.x < 0, to_goal.y < 0,
                            static_cast<float>(part(to_goal.y) / (part(to_goal.x) + part(to_goal.y))));
    }

    void settle(Cell cell) {
        const auto& links = m_graph.links[cell];
        const std::array<float, 4> costs{m_costs[links[left]], m_costs[links[right]], m_costs[links[up]],
                                         m_costs[links[down]]};
        const float across = std::min(costs[left], costs[right]);
        const float along = std::min(costs[up], costs[down]);
        const float slowness = m_graph.slowness[cell];
        // The drops to the two upwind neighbours differ by `lead` and add up to `sum`.
        const float lead = std::min(std::abs(across - along), slowness);
        const float sum = std::sqrt(2 * slowness * slowness - lead * lead);
        m_costs[cell] = std::min(across, along) + (sum + lead) / 2;
        m_headings[cell] = heading_code(costs[left] < costs[right], costs[up] < costs[down],
                                        0.5F + std::copysign(lead, across - along) / (2 * sum));
        if (slowness > open_slowness) {
            for (const Side side : {left, right}) {
                cut_corner(cell, side, up);
                cut_corner(cell, side, down);
            }
        }
    }

    // In a narrow passage that runs across the grid the cheap cells form a staircase, and people would zigzag.
    void cut_corner(Cell cell, Side across, Side along) {
        const Cell corner = m_graph.links[m_graph.links[cell][across]][along];
        const float cost = m_costs[corner] + std::numbers::sqrt2_v<float> * static_cast<float>(m_graph.slowness[cell]);
        if (cost < m_costs[cell] && m_graph.square_is_open(cell, across, along)) {
            m_costs[cell] = cost;
            m_headings[cell] = diagonal_code(across == left, along == up);
        }
    }

    // Which neighbours need a call cannot be predicted, so they are gathered without a branch.
    void call_neighbours(const std::vector<Cell>& settled) {
        if (m_calls.size() < 4 * settled.size()) {
            m_calls.resize(8 * settled.size());
        }
        Call* end = m_calls.data();
        for (const Cell cell : settled) {
            const float cost = m_costs[cell];
            const float mark = (cost + 1) * due;
#pragma GCC unroll 4
            for (const Cell next : m_graph.links[cell]) {
                const float known = m_costs[next];
                *end = {next, cost};
                end += static_cast<int>(known > mark);
                m_costs[next] = std::min(known, mark);
            }
        }
        for (const Call* call = m_calls.data(); call != end; ++call) {
            __builtin_prefetch(&m_graph.links[call->cell]);
            const std::int64_t time = static_cast<std::int64_t>(call->neighbour_cost) + m_graph.slowness[call->cell];
            m_ring[std::clamp(time, m_now + 1, m_now + ring_size - 1) % ring_size].push_back(call->cell);
        }
        m_waiting += end - m_calls.data();
    }

    const CellGraph& m_graph;
    std::vector<float> m_costs;
    std::vector<std::uint8_t> m_headings;
    std::array<std::vector<Cell>, ring_size> m_ring;
    std::vector<Call> m_calls;
    std::int64_t m_now{};
    std::size_t m_waiting{};
};

}  // namespace

Solution march(const CellGraph& graph, std::vector<Seed> seeds) {
    March front{graph};
    front.start(std::move(seeds));
    return front.finish();
}

}  // namespace scenario::field
