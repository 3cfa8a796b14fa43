#include "libscenario/town/conversion/network.hpp"

#include <algorithm>
#include <tuple>

#include "libscenario/base/core/disjoint_sets.hpp"
#include "libscenario/town/conversion/box_index.hpp"

namespace scenario::conversion {

namespace {

/// A loose end that comes this near to a street was meant to meet it.
constexpr double loose_end_reach = 0.5 * metre;
/// Points this near to each other are one.
constexpr double same_place = 20;

class StreetJoiner {
public:
    explicit StreetJoiner(const std::vector<Survey::Street>& streets) : m_streets{streets} {
        for (std::size_t street = 0; street < streets.size(); ++street) {
            const auto& points = streets[street].points;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const auto& nodes = streets[street].nodes;
                m_stops.push_back({street, i == 0 || i + 1 == points.size(), nodes.empty() ? 0 : nodes[i]});
                m_drawn.nodes.push_back(points[i]);
                if (i > 0) {
                    m_drawn.links.push_back({m_stops.size() - 2, m_stops.size() - 1, street});
                }
            }
        }
        m_cuts.resize(m_drawn.links.size());
    }

    Network run() && {
        std::vector<Box> boxes;
        boxes.reserve(m_drawn.links.size());
        for (const auto& link : m_drawn.links) {
            boxes.push_back(box_of(m_drawn.axis(link)));
        }
        const BoxIndex index{boxes};
        for (std::size_t stop = 0; stop < m_stops.size(); ++stop) {
            attach(stop, index);
        }
        for (std::size_t link = 0; link < boxes.size(); ++link) {
            index.any_along(m_drawn.axis(m_drawn.links[link]), 0, [&](std::size_t other) {
                if (other > link) {
                    cut_at_crossing(link, other);
                }
                return false;
            });
        }
        return merged(cut_links());
    }

private:
    /// A point of a street as it was drawn.
    struct Stop {
        std::size_t street;
        bool is_end;
        std::int64_t node;
    };

    [[nodiscard]] int layer_of(std::size_t link) const { return m_streets[m_drawn.links[link].street].layer; }

    /// Puts a stop on every link that it touches, or else a loose end on the nearest.
    void attach(std::size_t stop, const BoxIndex& index) {
        const Point point = m_drawn.nodes[stop];
        const auto [street, is_end, node] = m_stops[stop];
        bool attached = false;
        std::optional<std::pair<double, std::size_t>> nearest;
        index.each(box_of({point, point}, is_end ? loose_end_reach : same_place),
                   [&, street = street, is_end = is_end, node = node](std::size_t i) {
                       const auto& link = m_drawn.links[i];
                       const auto joins_here = [&](std::size_t end) {
                           const Stop& other = m_stops[end];
                           return (other.is_end || other.node == node || other.node == 0 || node == 0) &&
                                  distance(m_drawn.nodes[end], point) <= same_place;
                       };
                       const bool on_layer = layer_of(i) == m_streets[street].layer;
                       if (link.head == stop || link.tail == stop ||
                           !(is_end || on_layer || joins_here(link.head) || joins_here(link.tail))) {
                           return;
                       }
                       const std::pair candidate{gap(m_drawn.axis(link), point), i};
                       if (candidate.first <= same_place) {
                           m_cuts[i].push_back(stop);
                           attached = true;
                       } else if (is_end && link.street != street && candidate.first <= loose_end_reach) {
                           nearest = std::min(nearest.value_or(candidate), candidate);
                       }
                   });
        if (!attached && nearest) {
            m_drawn.nodes.push_back(rounded(nearest_point(m_drawn.axis(m_drawn.links[nearest->second]), point)));
            m_cuts[nearest->second].push_back(m_drawn.nodes.size() - 1);
            m_same.emplace_back(stop, m_drawn.nodes.size() - 1);
        }
    }

    void cut_at_crossing(std::size_t link, std::size_t other) {
        const Segment a = m_drawn.axis(m_drawn.links[link]);
        const Segment b = m_drawn.axis(m_drawn.links[other]);
        if (layer_of(link) == layer_of(other) && cross_each_other(a, b)) {
            m_cuts[link].push_back(m_drawn.nodes.size());
            m_cuts[other].push_back(m_drawn.nodes.size());
            m_drawn.nodes.push_back(rounded(meeting_point(a, b)));
        }
    }

    std::vector<Network::Link> cut_links() {
        std::vector<Network::Link> links;
        for (std::size_t i = 0; i < m_cuts.size(); ++i) {
            const auto& link = m_drawn.links[i];
            const Segment axis = m_drawn.axis(link);
            std::ranges::stable_sort(m_cuts[i], {}, [&](std::size_t node) {
                return dot(m_drawn.nodes[node] - axis.from, axis.to - axis.from);
            });
            m_cuts[i].push_back(link.tail);
            std::size_t head = link.head;
            for (const std::size_t tail : m_cuts[i]) {
                links.push_back({std::exchange(head, tail), tail, link.street});
            }
        }
        return links;
    }

    /// With nodes at one place made one, and only one link between any two: the widest, of those open to walkers.
    Network merged(std::vector<Network::Link> links) {
        DisjointSets places{m_drawn.nodes.size()};
        for (const auto& [a, b] : m_same) {
            places.join(a, b);
        }
        for (const auto& link : links) {
            if (distance(m_drawn.nodes[link.head], m_drawn.nodes[link.tail]) <= 5 * same_place) {
                places.join(link.head, link.tail);
            }
        }
        for (auto& link : links) {
            link = {places.find(link.head), places.find(link.tail), link.street};
        }
        std::erase_if(links, [](const auto& link) { return link.head == link.tail; });
        const auto ends = [](const Network::Link& link) {
            return std::pair{std::min(link.head, link.tail), std::max(link.head, link.tail)};
        };
        std::ranges::stable_sort(links, {}, [&](const auto& link) {
            return std::tuple{ends(link), !m_streets[link.street].walkable, -m_streets[link.street].width};
        });
        links.erase(std::ranges::unique(links, {}, ends).begin(), links.end());
        std::ranges::stable_sort(links, {}, &Network::Link::street);
        return {std::move(m_drawn.nodes), std::move(links)};
    }

    const std::vector<Survey::Street>& m_streets;
    std::vector<Stop> m_stops;  ///< For the first nodes.
    Network m_drawn;
    std::vector<std::vector<std::size_t>> m_cuts;  ///< The nodes that lie on each link.
    std::vector<std::pair<std::size_t, std::size_t>> m_same;
};

}  // namespace

Network join_streets(const std::vector<Survey::Street>& streets) {
    return StreetJoiner{streets}.run();
}

}  // namespace scenario::conversion
