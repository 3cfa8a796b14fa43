#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "libscenario/pedestrian/field/solve.hpp"

namespace scenario::field {
namespace {

/// Dijkstra's search with a ring of buckets for a heap. A bucket is narrower than all but the steps in the middle of
/// the widest hall. A cell that one of those improves goes into its bucket again, so the result is exact.
class PaperSearch {
public:
    explicit PaperSearch(const CellGraph& graph)
        : m_graph{graph},
          m_most_metres{std::ranges::max(graph.wall_metres)},
          m_buckets_per_metre{1 / std::max(graph.cell_metres, m_most_metres / 8)},
          m_costs(graph.wall + 1, std::numeric_limits<double>::infinity()),
          m_headings(graph.wall, Heading::unreachable_code) {
        m_costs[graph.wall] = -1;
    }

    Solution run(const std::vector<Seed>& seeds) {
        start(seeds);
        while (m_waiting > 0) {
            auto& bucket = m_ring[m_now % ring_size];
            m_offers.resize(std::max(m_offers.size(), 8 * bucket.size()));
            Offer* end = m_offers.data();
            for (const Cell cell : bucket) {
                if (bucket_of(m_costs[cell]) == m_now) {
                    end = offer_steps_to(cell, end);
                }
            }
            m_waiting -= bucket.size();
            bucket.clear();
            std::for_each(m_offers.data(), end, [this](const Offer& offer) { consider(offer); });
            m_now += static_cast<int>(bucket.empty());
        }
        for (const Seed& seed : seeds) {
            m_headings[seed.cell] = seed.at_goal ? Heading::at_goal_code : m_headings[seed.cell];
        }
        return {std::move(m_headings), {m_costs.begin(), m_costs.end() - 1}};
    }

private:
    /// The dearest step spans under ten buckets.
    static constexpr std::int64_t ring_size = 16;

    struct Offer {
        double cost;
        Cell cell;
        std::uint8_t heading;
    };

    void start(const std::vector<Seed>& seeds) {
        const bool holds_centre = std::ranges::any_of(seeds, [](const Seed& seed) { return seed.metres == 0; });
        for (const Seed& seed : seeds) {
            if (holds_centre ? seed.metres == 0 : seed.at_goal) {
                consider({0, seed.cell, Heading::at_goal_code});
            }
        }
    }

    [[nodiscard]] std::int64_t bucket_of(double cost) const {
        return static_cast<std::int64_t>(cost * m_buckets_per_metre);
    }

    void consider(const Offer& offer) {
        const double known = m_costs[offer.cell];
        if (offer.cost < known) {
            m_costs[offer.cell] = offer.cost;
            m_headings[offer.cell] = offer.heading;
            if (std::isinf(known) || bucket_of(known) != bucket_of(offer.cost) || bucket_of(known) == m_now) {
                __builtin_prefetch(&m_graph.links[offer.cell]);
                m_ring[bucket_of(offer.cost) % ring_size].push_back(offer.cell);
                ++m_waiting;
            }
        }
    }

    /// Writes from `end` on the steps to `cell` that would gain, with no branch, and gives the new end.
    Offer* offer_steps_to(Cell cell, Offer* end) const {
        const auto links = m_graph.links[cell];
        const double arrival = m_costs[cell] + (m_most_metres - m_graph.wall_metres[cell]);
        const double straight = arrival + m_graph.cell_metres;
        const double slanted = arrival + m_graph.cell_metres * std::sqrt(2.0);
        const auto offer = [&end, costs = m_costs.data()](Cell from, double cost, std::uint8_t heading) {
            const bool gains = cost < costs[from];
            *end = {cost, from, heading};
            end += static_cast<int>(gains);
        };
        const auto corner = [&](Side across, Side along) {
            return m_graph.square_is_open(cell, across, along) ? m_graph.links[links[across]][along] : m_graph.wall;
        };
        const std::array corners{corner(left, up), corner(right, up), corner(left, down), corner(right, down)};
        offer(links[left], straight, heading_code(false, false, 0));
        offer(links[right], straight, heading_code(true, false, 0));
        offer(links[up], straight, heading_code(false, false, 1));
        offer(links[down], straight, heading_code(false, true, 1));
        offer(corners[0], slanted, diagonal_code(false, false));
        offer(corners[1], slanted, diagonal_code(true, false));
        offer(corners[2], slanted, diagonal_code(false, true));
        offer(corners[3], slanted, diagonal_code(true, true));
        return end;
    }

    const CellGraph& m_graph;
    double m_most_metres;
    double m_buckets_per_metre;
    std::vector<double> m_costs;
    std::vector<std::uint8_t> m_headings;
    std::array<std::vector<Cell>, ring_size> m_ring;
    std::vector<Offer> m_offers;
    std::int64_t m_now{};
    std::size_t m_waiting{};
};

}  // namespace

Solution paper_dijkstra(const CellGraph& graph, const std::vector<Seed>& seeds) {
    return PaperSearch{graph}.run(seeds);
}

}  // namespace scenario::field
