#include "libscenario/town/conversion/zones.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario::conversion {
namespace {

/// Each box also holds the place's middle.
template <typename Place>
std::vector<Box> boxes_of_places(const std::vector<Place>& places, const std::vector<Point>& middles) {
    std::vector<Box> boxes(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        boxes[i] = bounding_box(places[i].outline);
        boxes[i].include(middles[i]);
    }
    return boxes;
}

Point middle_of_place(const Town::Building& building) {
    return building.outline.empty() ? building.position : centroid(building.outline);
}

Point middle_of_place(const Town::Road& road) {
    return middle(road.axis.from, road.axis.to);
}

template <typename Place>
std::vector<Point> middles_of_places(const std::vector<Place>& places) {
    std::vector<Point> middles(places.size());
    std::ranges::transform(places, middles.begin(), [](const Place& place) { return middle_of_place(place); });
    return middles;
}

}  // namespace

Box Zone::box() const {
    Box all;
    for (const Polygon& outline : outlines) {
        std::ranges::for_each(outline, [&](Point corner) { all.include(corner); });
    }
    return all;
}

double Zone::area() const {
    double total = 0;
    for (const auto& [rings, sign] : {std::pair{&outlines, 1}, std::pair{&holes, -1}}) {
        for (const Polygon& ring : *rings) {
            total += sign * std::abs(signed_area(ring));
        }
    }
    return total;
}

PlaceLocator::PlaceLocator(const std::vector<Town::Building>& buildings)
    : m_middles{middles_of_places(buildings)}, m_index{boxes_of_places(buildings, m_middles)} {}

PlaceLocator::PlaceLocator(const std::vector<Town::Road>& roads)
    : m_middles{middles_of_places(roads)}, m_index{boxes_of_places(roads, m_middles)} {}

std::vector<std::size_t> PlaceLocator::within(const Zone& zone) const {
    struct Candidate {
        Point at;
        std::size_t place{};
        bool is_inside{};
    };
    std::vector<Candidate> candidates;
    m_index.each(zone.box(), [&](std::size_t place) { candidates.push_back({m_middles[place], place}); });
    // By the even-odd rule. Each side visits only the middles that are level with it, since a district has many sides.
    const auto northing = [](const Candidate& candidate) { return candidate.at.y; };
    std::ranges::sort(candidates, {}, northing);
    for (const auto* rings : {&zone.outlines, &zone.holes}) {
        for (const Polygon& ring : *rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Segment side = side_of(ring, i);
                const Point low = side.from.y < side.to.y ? side.from : side.to;
                const Point high = side.from.y < side.to.y ? side.to : side.from;
                for (auto next = std::ranges::lower_bound(candidates, low.y, {}, northing);
                     next != candidates.end() && next->at.y < high.y; ++next) {
                    next->is_inside = next->is_inside != (cross(high - low, next->at - low) > 0);
                }
            }
        }
    }
    std::vector<std::size_t> places;
    for (const Candidate& candidate : candidates) {
        if (candidate.is_inside) {
            places.push_back(candidate.place);
        }
    }
    std::ranges::sort(places);
    return places;
}

std::vector<std::size_t> PlaceLocator::near(Point point, double metres) const {
    std::vector<std::size_t> places;
    m_index.each(grown({point, point}, metres), [&](std::size_t place) { places.push_back(place); });
    return places;
}

void complete_details(Town& town) {
    const auto complete = [](auto& rows, const auto& places) {
        for (std::size_t i = rows.size(); i < places.size(); ++i) {
            rows.push_back({places[i].id});
        }
    };
    complete(town.details.buildings, town.buildings);
    complete(town.details.roads, town.roads);
}

void assign_districts(const std::vector<District>& districts, Town& town) {
    complete_details(town);
    std::vector<std::pair<double, std::size_t>> largest_first(districts.size());
    for (std::size_t i = 0; i < districts.size(); ++i) {
        largest_first[i] = {-districts[i].zone.area(), i};
    }
    std::ranges::sort(largest_first);
    const auto assign = [&](auto& rows, const PlaceLocator& locator) {
        for (auto& row : rows) {
            row.district.clear();
        }
        for (const auto& entry : largest_first) {
            for (const std::size_t place : locator.within(districts[entry.second].zone)) {
                rows[place].district = districts[entry.second].name;
            }
        }
    };
    assign(town.details.buildings, PlaceLocator{town.buildings});
    assign(town.details.roads, PlaceLocator{town.roads});
}

}  // namespace scenario::conversion
