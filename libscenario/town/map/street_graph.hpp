#pragma once

#include <scenario/town/places.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "libscenario/town/map/road_shape.hpp"

namespace scenario {

/// How the roads of a town join, in the same terms for both kinds of map. Roads and buildings are numbered as in
/// the Town's lists. A junction is a node of a legacy map, or the middle of a side that two roads of a modern map
/// share. A side of over 4 m has several. A walker goes straight from any junction of a road to any other. Roads that
/// cross without a junction, as on a bridge, do not meet.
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

    [[nodiscard]] std::size_t road_count() const { return m_shapes.size(); }
    [[nodiscard]] std::size_t junction_count() const { return m_positions.size(); }
    [[nodiscard]] Point position(std::size_t junction) const { return m_positions[junction]; }
    [[nodiscard]] std::span<const Index> roads_at(std::size_t junction) const { return m_roads[junction]; }
    /// On a legacy map: its head, then its tail.
    [[nodiscard]] std::span<const Index> junctions_of(std::size_t road) const { return m_junctions[road]; }
    /// A legacy road states these two. For a modern one they follow from the sides that it shares with other roads.
    [[nodiscard]] double width(std::size_t road) const { return m_shapes[road].width; }
    [[nodiscard]] const Segment& axis(std::size_t road) const { return m_shapes[road].axis; }
    /// How many metres the width in the town's details adds to the map's own. It is negative if it takes some away.
    [[nodiscard]] double widening(std::size_t road) const { return m_widenings.empty() ? 0 : m_widenings[road]; }
    /// The length of a strip of this width that has as much ground as the road.
    [[nodiscard]] double length(std::size_t road) const { return m_lengths[road]; }
    /// Where those who come to a road from another, or from a building, are on it. `middle` is its middle.
    [[nodiscard]] std::vector<Spot> ways_in(std::size_t road, Point middle) const;
    [[nodiscard]] std::span<const Spot> entrances(std::size_t building) const { return m_entrances[building]; }

    /// Whether a road leads nowhere beyond itself, as the path to a door does.
    [[nodiscard]] bool is_dead_end(std::size_t road) const { return m_dead_ends[road]; }
    /// The dead end that leads to a building's door, or `none` if the door is on a through street.
    [[nodiscard]] Index door_path(const Spot& door) const;
    /// Whether a road is a part of the path to this building's door, and leads nowhere else.
    [[nodiscard]] bool leads_only_to(std::size_t road, std::size_t building) const;
    /// The other roads that meet this one.
    [[nodiscard]] std::vector<Index> neighbours(std::size_t road) const;
    /// The metres from the edge of a street so wide to the door at the end of this path.
    [[nodiscard]] double length_beyond_street(std::size_t path, double street_width) const;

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
    /// These two fill m_sole_doors, on a legacy and on a modern map.
    void follow_paths_by_nodes();
    void follow_paths_by_sides(const std::vector<std::map<Index, Opening>>& openings);
    void shape_roads(const Town& town, const std::vector<std::map<Index, Opening>>& openings);

    std::vector<Point> m_positions;
    bool m_has_polygons{};
    std::vector<RoadShape> m_shapes;
    std::vector<double> m_lengths;
    std::vector<double> m_widenings;
    std::vector<bool> m_dead_ends;
    std::vector<Index> m_sole_doors;  ///< For each road, the one entrance that it leads to, or `none`.
    Lists<Index> m_roads;
    Lists<Index> m_junctions;
    Lists<Spot> m_entrances;
};

}  // namespace scenario
