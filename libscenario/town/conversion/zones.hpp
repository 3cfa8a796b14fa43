#pragma once

#include <scenario/town/places.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "libscenario/town/conversion/box_index.hpp"

// Census cells and districts, and the places that lie in them. Unlike the rest of conversion, this is in metres.

namespace scenario::conversion {

/// An area in any number of pieces.
struct Zone {
    std::vector<Polygon> outlines;
    std::vector<Polygon> holes;

    [[nodiscard]] Box box() const;
    [[nodiscard]] double area() const;
};

/// Finds a town's buildings, or its roads, by where they are.
class PlaceLocator {
public:
    explicit PlaceLocator(const std::vector<Town::Building>& buildings);
    explicit PlaceLocator(const std::vector<Town::Road>& roads);

    /// Those whose middle lies in the zone. A middle on the border between two zones lies in just one.
    [[nodiscard]] std::vector<std::size_t> within(const Zone& zone) const;
    /// At least those that come within `metres` of the point.
    [[nodiscard]] std::vector<std::size_t> near(Point point, double metres) const;

private:
    std::vector<Point> m_middles;
    BoxIndex m_index;
};

struct District {
    std::string name;
    Zone zone;
};

/// Gives each place of the town a row of details, where the map came without that table.
void complete_details(Town& town);

/// Puts each building and road in the smallest district that holds its middle, or in none.
void assign_districts(const std::vector<District>& districts, Town& town);

}  // namespace scenario::conversion
