#pragma once

#include <cstddef>
#include <vector>

#include "libscenario/town/conversion/plane.hpp"
#include "libscenario/town/conversion/survey.hpp"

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

/// Joins streets where they share a point, where they cross on one layer, and where one ends on or just short of
/// another.
[[nodiscard]] Network join_streets(const std::vector<Survey::Street>& streets);

/// Streets across the squares, which go round their holes and buildings, and join every way in.
[[nodiscard]] std::vector<Survey::Street> paths_across_squares(const Survey& survey);

}  // namespace scenario::conversion
