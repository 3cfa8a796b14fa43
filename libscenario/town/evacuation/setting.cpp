#include "libscenario/town/evacuation/setting.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace scenario::evacuation {

Setting::Setting(const Town& of_town, const Scenario& of_scenario, HazardTimes times)
    : town{of_town}, scenario{of_scenario}, thinning{of_scenario}, graph{of_town}, hazard{graph, std::move(times)} {
    const TownIndex index{town};
    places.reserve(thinning.people());
    const Civilian* before = nullptr;
    for (std::size_t person = 0; person < thinning.people(); ++person) {
        const Civilian& civilian = civilian_of(person);
        if (before != nullptr && before->place == civilian.place && before->indoors == civilian.indoors) {
            places.push_back(places.back());
        } else if (civilian.indoors) {
            places.push_back({Place::Kind::building, static_cast<Index>(index.building(civilian.place).value())});
        } else if (const auto road = index.road(civilian.place)) {
            places.push_back({Place::Kind::road, static_cast<Index>(*road)});
        } else {
            places.push_back({Place::Kind::node, static_cast<Index>(index.node(civilian.place).value())});
        }
        before = &civilian;
    }
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        widths.push_back(town.details.is_walkable(road) ? std::max(graph.width(road), 1.0) : 0);
    }
}

Spot Setting::outdoor_spot(std::size_t person, Random random) const {
    const auto [kind, index] = places[person];
    if (kind == Place::Kind::node) {
        return {graph.position(index), index};
    }
    return {standing_point(town.roads[index], civilian_of(person).offset, random), none, index};
}

std::vector<Spot> Setting::doors(const Shelter& shelter) const {
    if (shelter.kind == Shelter::Kind::building) {
        return {graph.entrances(shelter.place).begin(), graph.entrances(shelter.place).end()};
    }
    if (shelter.kind == Shelter::Kind::ground) {
        return hazard.safe_spots();
    }
    if (shelter.kind == Shelter::Kind::point) {
        // A tower at a junction is entered from every road there, so it outlasts the loss of one.
        constexpr double at_junction = 0.05;
        for (const Index junction : graph.junctions_of(shelter.place)) {
            if (shelter.vertical && distance(graph.position(junction), shelter.door) < at_junction) {
                return {{graph.position(junction), junction}};
            }
        }
        return {{shelter.door, none, shelter.place}};
    }
    return graph.ways_in(shelter.place, shelter.position);
}

Setting::Forecourt Setting::forecourt(const Shelter& shelter, const Spot& door) const {
    constexpr double narrowest_wide_path = 3;
    constexpr double longest_narrow_path = 10;
    constexpr double longest_wide_path = 3;
    const Index path = shelter.kind == Shelter::Kind::building ? graph.door_path(door) : none;
    if (path == none) {
        return {door.position};
    }
    double street = 0;
    for (const Index road : graph.neighbours(path)) {
        street = std::max(street, widths[road]);
    }
    const double gap = graph.length_beyond_street(path, street);
    if (street == 0 || gap > (widths[path] < narrowest_wide_path ? longest_narrow_path : longest_wide_path)) {
        return {door.position};
    }
    const auto [from, to] = graph.axis(path);
    const Point way = (distance(from, door.position) > distance(to, door.position) ? from : to) - door.position;
    return {gap > 0 ? door.position + way * (gap / norm(way)) : door.position, path};
}

Aftermath::Aftermath(const Setting& setting, const quake::Damage& damage)
    : hazard{&setting.hazard},
      widths{setting.widths},
      buildings(setting.town.buildings.size()),
      burning{burning_buildings(setting.town, setting.scenario)},
      can_walk(setting.places.size(), true),
      is_dead(setting.places.size()) {
    for (const auto& road : damage.roads) {
        const bool is_closed = road.blocked || road.width < static_cast<float>(quake::least_passable_width);
        widths[road.index] = is_closed ? 0 : std::min<double>(widths[road.index], road.width);
    }
    for (const auto& building : damage.buildings) {
        buildings[building.index] = building.state;
    }
    for (const auto& person : damage.people) {
        can_walk[person.index] = person.can_walk();
        is_dead[person.index] = person.injury == quake::Injury::dead;
    }
}

bool Aftermath::is_open(const StreetGraph& graph, const Spot& spot) const {
    const auto has_width = [&](Index road) { return widths[road] > 0; };
    return spot.junction != none ? std::ranges::any_of(graph.roads_at(spot.junction), has_width) : has_width(spot.road);
}

bool has_way_in(const Setting& setting, const Aftermath& aftermath, const Shelter& shelter) {
    return std::ranges::any_of(setting.doors(shelter),
                               [&](const Spot& door) { return aftermath.is_open(setting.graph, door); });
}

std::vector<bool> burning_buildings(const Town& town, const Scenario& scenario) {
    std::set<PlaceId> refuges;
    for (const Fixture& fixture : scenario.fixtures) {
        if (fixture.kind == Fixture::Kind::refuge) {
            refuges.insert(fixture.place);
        }
    }
    std::set<PlaceId> fires;
    for (const Fixture& fixture : scenario.fixtures) {
        if (fixture.kind == Fixture::Kind::fire && (!fixture.made_up || refuges.contains(fixture.place))) {
            fires.insert(fixture.place);
        }
    }
    std::vector<bool> burning(town.buildings.size());
    for (std::size_t building = 0; building < burning.size(); ++building) {
        burning[building] = fires.contains(town.buildings[building].id);
    }
    return burning;
}

}  // namespace scenario::evacuation
