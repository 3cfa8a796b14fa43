#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "libscenario/town/conversion/box_index.hpp"
#include "libscenario/town/conversion/sites.hpp"

// The two searches for entrances, and what they share. An outline is anticlockwise, or empty.

namespace scenario::conversion {

/// How far a door lies outside its wall.
inline constexpr double doorstep = 50;
/// An entrance with this much room on each side needs no building to be trimmed for it.
inline constexpr double elbow_room = 0.75 * metre;

/// The streets that entrances may start from, and the buildings that are in their way.
struct Surroundings {
    Surroundings(const Network& streets, const std::vector<bool>& usable, const std::vector<Polygon>& rings);

    /// An entrance with no path yet, from the station of a link that is nearest to `aim`.
    [[nodiscard]] Entrance station_near(std::size_t link, Point aim) const;
    /// A wall of another building that comes within `margin` of the way.
    [[nodiscard]] std::optional<Segment> obstacle_to(const Segment& way, std::size_t building, double margin) const;
    [[nodiscard]] bool is_indoors(Point point) const;

    const Network& network;
    const std::vector<Polygon>& outlines;
    BoxIndex links;
    BoxIndex buildings;
};

/// A side of the ring that comes within `margin` of the way.
[[nodiscard]] std::optional<Segment> side_near(const Polygon& ring, const Segment& way, double margin);

/// For each outline, a straight entrance that crosses no building, if there is one.
[[nodiscard]] std::vector<std::optional<Entrance>> straight_entrances(const Surroundings& town, Reporter& reporter);

/// Gives an entrance to each outline that has none yet: bent round the buildings in front of it if there is a way, and
/// otherwise a passage through them, along their party walls if it can. Neighbours share what they can of it.
void add_bent_entrances(const Surroundings& town, std::vector<std::optional<Entrance>>& entrances);

}  // namespace scenario::conversion
