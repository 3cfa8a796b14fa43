#include <scenario/evacuation/shelters.hpp>

#include <algorithm>
#include <numeric>

#include "libscenario/town/evacuation/refuges.hpp"

namespace scenario::evacuation {

Shelter building_shelter(const Town& town, std::size_t building) {
    const auto& place = town.buildings[building];
    return {Shelter::Kind::building, place.id, static_cast<std::uint32_t>(building), place.position};
}

Shelter road_shelter(const Town& town, std::size_t road) {
    const auto& place = town.roads[road];
    return {Shelter::Kind::road, place.id, static_cast<std::uint32_t>(road), (place.axis.from + place.axis.to) / 2};
}

Shelter safe_ground() {
    return {.kind = Shelter::Kind::ground, .name = "Safe ground"};
}

std::vector<std::optional<Shelter>> shelters_at(const std::vector<Point>& points, const Town& town) {
    if (points.empty()) {
        return {};
    }
    std::vector<std::size_t> by_x(points.size());
    std::iota(by_x.begin(), by_x.end(), 0);
    const auto x_of = [&](std::size_t point) { return points[point].x; };
    std::ranges::sort(by_x, {}, x_of);
    const auto for_points_near = [&](const Polygon& outline, double margin, const auto& visit) {
        const Box box = bounding_box(outline);
        for (auto point = std::ranges::lower_bound(by_x, box.min.x - margin, {}, x_of);
             point != by_x.end() && x_of(*point) <= box.max.x + margin; ++point) {
            if (points[*point].y >= box.min.y - margin && points[*point].y <= box.max.y + margin) {
                visit(*point, points[*point]);
            }
        }
    };

    std::vector<std::optional<Shelter>> found(points.size());
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        const Town::Road& place = town.roads[road];
        for_points_near(place.outline, farthest_from_road, [&](std::size_t point, Point at) {
            const Point door = nearest_point(place, at);
            const double nearest = found[point] ? distance(found[point]->door, at) : farthest_from_road;
            if (distance(door, at) < nearest && town.details.is_walkable(road)) {
                found[point] = Shelter{Shelter::Kind::point, place.id, static_cast<std::uint32_t>(road), at, door};
            }
        });
    }
    for (std::size_t building = 0; building < town.buildings.size(); ++building) {
        const Town::Building& place = town.buildings[building];
        for_points_near(place.outline, 0, [&](std::size_t point, Point at) {
            if (!place.entrances.empty() && contains(place.outline, at)) {
                found[point] = building_shelter(town, building);
            }
        });
    }
    return found;
}

void name_shelters(std::span<Shelter> shelters, const Town& town) {
    for (Shelter& shelter : shelters) {
        if (shelter.name.empty() && shelter.kind <= Shelter::Kind::road) {
            shelter.name = shelter.kind == Shelter::Kind::building ? town.details.building_name(shelter.place)
                                                                   : town.details.road_name(shelter.place);
        }
    }
}

std::vector<Shelter> refuge_shelters(const Town& town, const Scenario& scenario) {
    const auto refuges = refuges_of(scenario);
    std::vector<Shelter> shelters;
    for (std::size_t building = 0; building < town.buildings.size(); ++building) {
        if (std::ranges::binary_search(refuges, town.buildings[building].id)) {
            shelters.push_back(building_shelter(town, building));
        }
    }
    if (shelters.empty()) {
        throw Error{"the scenario has no refuge to walk to", "add a line Refuge=ID, or give a table of `shelters`"};
    }
    std::ranges::stable_sort(shelters, {}, &Shelter::id);
    for (const Fixture& fixture : scenario.fixtures) {
        for (Shelter& shelter : std::ranges::equal_range(shelters, fixture.place, {}, &Shelter::id)) {
            shelter.made_up = shelter.made_up || fixture.made_up;
        }
    }
    name_shelters(shelters, town);
    return shelters;
}

}  // namespace scenario::evacuation
