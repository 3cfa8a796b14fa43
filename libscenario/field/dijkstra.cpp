#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "libscenario/field/solve.hpp"

namespace scenario::detail {
namespace {

/// Dijkstra's search with a ring of buckets for a heap. A bucket is narrower than the cheapest step, so no cell in it
/// can improve another, and the result is exact.
class PaperSearch {
public:
    explicit PaperSearch(const Mesh& mesh)
        : m_mesh{mesh},
          m_most_metres{std::ranges::max(mesh.wall_metres)},
          m_buckets_per_metre{1.001 / mesh.cell_metres},
          m_costs(mesh.wall + 1, std::numeric_limits<double>::infinity()),
          m_headings(mesh.wall, Heading::unreachable_code),
          m_ring(std::bit_ceil(static_cast<std::size_t>(m_most_metres * m_buckets_per_metre) + 4)) {
        m_costs[mesh.wall] = -1;
    }

    Solution run(const std::vector<Seed>& seeds) {
        const bool holds_centre = std::ranges::any_of(seeds, [](const Seed& seed) { return seed.metres == 0; });
        for (const Seed& seed : seeds) {
            if (holds_centre ? seed.metres == 0 : seed.at_goal) {
                offer(seed.cell, 0, Heading::at_goal_code);
            }
        }
        for (std::int64_t now = 0; m_waiting > 0; ++now) {
            auto& bucket = m_ring[now & (m_ring.size() - 1)];
            for (const Cell cell : bucket) {
                if (bucket_of(m_costs[cell]) == now) {
                    offer_steps_to(cell);
                }
            }
            m_waiting -= bucket.size();
            bucket.clear();
        }
        for (const Seed& seed : seeds) {
            m_headings[seed.cell] = seed.at_goal ? Heading::at_goal_code : m_headings[seed.cell];
        }
        return {std::move(m_headings), {m_costs.begin(), m_costs.end() - 1}};
    }

private:
    [[nodiscard]] std::int64_t bucket_of(double cost) const {
        return static_cast<std::int64_t>(cost * m_buckets_per_metre);
    }

    void offer(Cell cell, double cost, std::uint8_t heading) {
        const double known = m_costs[cell];
        if (cost < known) {
            m_costs[cell] = cost;
            m_headings[cell] = heading;
            if (std::isinf(known) || bucket_of(known) != bucket_of(cost)) {
                __builtin_prefetch(&m_mesh.links[cell]);
                m_ring[bucket_of(cost) & (m_ring.size() - 1)].push_back(cell);
                ++m_waiting;
            }
        }
    }

    void offer_steps_to(Cell cell) {
        const auto links = m_mesh.links[cell];
        const double arrival = m_costs[cell] + (m_most_metres - m_mesh.wall_metres[cell]);
        const double straight = arrival + m_mesh.cell_metres;
        const double slanted = arrival + m_mesh.cell_metres * std::sqrt(2.0);
        offer(links[left], straight, heading_code(false, false, 0));
        offer(links[right], straight, heading_code(true, false, 0));
        offer(links[up], straight, heading_code(false, false, 1));
        offer(links[down], straight, heading_code(false, true, 1));
        const auto offer_diagonal = [&](Side across, Side along) {
            const Cell corner = m_mesh.links[links[across]][along];
            if (slanted < m_costs[corner] && m_mesh.square_is_open(cell, across, along)) {
                offer(corner, slanted, diagonal_code(across == right, along == down));
            }
        };
        offer_diagonal(left, up);
        offer_diagonal(right, up);
        offer_diagonal(left, down);
        offer_diagonal(right, down);
    }

    const Mesh& m_mesh;
    double m_most_metres;
    double m_buckets_per_metre;
    std::vector<double> m_costs;
    std::vector<std::uint8_t> m_headings;
    std::vector<std::vector<Cell>> m_ring;
    std::size_t m_waiting{};
};

}  // namespace

Solution paper_dijkstra(const Mesh& mesh, const std::vector<Seed>& seeds) {
    return PaperSearch{mesh}.run(seeds);
}

}  // namespace scenario::detail
