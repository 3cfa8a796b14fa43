#pragma once

#include <scenario/town/places.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace scenario {

/// How the roads of a town join. Roads and buildings are numbered as in the Town's lists.
/// A junction is a node of a legacy map, or the middle of a side that two roads of a modern map share. A walker goes
/// straight from any junction of a road to any other. Roads that cross without a junction, as on a bridge, do not meet.
class StreetGraph {
public:
    using Index = std::uint32_t;
    static constexpr Index none = std::numeric_limits<Index>::max();

    /// A point at a junction, or else on a road.
    struct Spot {
        Point position;
        Index junction{none};
        Index road{none};
    };

    explicit StreetGraph(const Town& town);

    [[nodiscard]] std::size_t junction_count() const { return m_positions.size(); }
    [[nodiscard]] Point position(std::size_t junction) const { return m_positions[junction]; }
    [[nodiscard]] std::span<const Index> roads_at(std::size_t junction) const { return m_roads[junction]; }
    /// On a legacy map: its head, then its tail.
    [[nodiscard]] std::span<const Index> junctions_of(std::size_t road) const { return m_junctions[road]; }
    /// In metres. On a modern map it is the widest side that is open to a road, or the narrower of just two.
    [[nodiscard]] double width(std::size_t road) const { return m_widths[road]; }
    [[nodiscard]] std::span<const Spot> entrances(std::size_t building) const { return m_entrances[building]; }

private:
    /// Many short lists in one array.
    template <typename Item>
    struct Lists {
        std::vector<Item> items;
        std::vector<Index> starts{0};

        void end_list() { starts.push_back(static_cast<Index>(items.size())); }
        std::span<const Item> operator[](std::size_t list) const {
            return {items.data() + starts[list], items.data() + starts[list + 1]};
        }
    };

    void join_nodes(const Town& town);
    void join_sides(const Town& town);

    std::vector<Point> m_positions;
    std::vector<double> m_widths;
    Lists<Index> m_roads;
    Lists<Index> m_junctions;
    Lists<Spot> m_entrances;
};

}  // namespace scenario
