#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "libscenario/conversion/plane.hpp"
#include "libscenario/conversion/survey.hpp"

// The steps of build_map(), in millimetres.

namespace scenario::conversion {

/// Straight links between nodes. Some nodes may have no link.
struct Network {
    struct Link {
        std::size_t head{};
        std::size_t tail{};
        std::size_t street{};
    };

    [[nodiscard]] Segment axis(const Link& link) const { return {nodes[link.head], nodes[link.tail]}; }

    std::vector<Point> nodes;
    std::vector<Link> links;
};

/// Joins streets where they share a point or cross on one level, and where one ends on or just short of another.
[[nodiscard]] Network join_streets(const std::vector<Survey::Street>& streets);

/// A straight way from a link to a wall.
struct Entrance {
    std::size_t link{};
    /// Entrances leave a link only at its ends and at stations a few metres apart, so that they can share nodes.
    int station{};
    int last_station{};
    Point foot;   ///< The station.
    Point door;   ///< Just outside the wall.
    Point label;  ///< Inside the building, with no other building between it and the door.
};

/// For each outline, an entrance from one of the `usable` links that crosses no building, if there is one.
/// The outlines must be anticlockwise, or empty.
[[nodiscard]] std::vector<std::optional<Entrance>> find_entrances(const Network& network,
                                                                  const std::vector<bool>& usable,
                                                                  const std::vector<Polygon>& outlines,
                                                                  Reporter& reporter);

}  // namespace scenario::conversion
