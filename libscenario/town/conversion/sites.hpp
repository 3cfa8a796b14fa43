#pragma once

#include <cstddef>
#include <vector>

#include "libscenario/town/conversion/network.hpp"

// The buildings of a survey, and how each is reached from the streets. In millimetres.

namespace scenario::conversion {

/// A way from a link to a wall.
struct Entrance {
    std::size_t link{};
    /// Entrances leave a link only at its ends and at stations a few metres apart, so that they can share nodes.
    int station{};
    int last_station{};
    Point foot;               ///< The station.
    std::vector<Point> path;  ///< After the foot. It ends at the door, just outside the wall; empty if the foot does.
    Point label;              ///< Inside the building, with no other building between it and the door.
    bool is_passage{};        ///< It goes through other buildings, or between two that share a wall.
};

/// A building as the map will have it.
struct Site {
    std::size_t outline{};  ///< Its index in the survey.
    Polygon ring;
    double built_share{1};  ///< Of the area within the ring: what courtyards leave.
    Entrance entrance;
};

/// Repairs the outlines, and gives each an entrance from one of the `usable` links. What is changed is noted in the
/// outline's own findings, and what is left out in `dropped`.
[[nodiscard]] std::vector<Site> find_sites(std::vector<Survey::Outline>& outlines, const Network& network,
                                           const std::vector<bool>& usable, std::vector<Finding>& dropped,
                                           Reporter& reporter);

}  // namespace scenario::conversion
