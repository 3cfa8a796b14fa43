#pragma once

#include <scenario/geometry.hpp>

#include <span>

// A road of a modern map is only a polygon. These functions find the axis and the width that a legacy road states.

namespace scenario {

/// All the sides that a road shares with one other road, taken as one.
struct Opening {
    double width{};
    Point middle;
    Point across;  ///< Along the sides, as long as all of them together.

    void add(const Segment& side);
    void add(const Opening& other);
};

struct RoadShape {
    Segment axis;
    double width{};
};

/// A street runs between two of its openings, so it is as wide as the second widest. The others are side ways.
[[nodiscard]] RoadShape shape_of_street(std::span<const Opening> openings, Point middle, double surface);

/// The axis runs from the street to the door.
[[nodiscard]] RoadShape shape_of_door_path(std::span<const Opening> openings, Point door, double surface);

}  // namespace scenario
