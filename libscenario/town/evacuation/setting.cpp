#include "libscenario/town/evacuation/setting.hpp"

#include <algorithm>

#include "libscenario/town/evacuation/routes.hpp"

namespace scenario::evacuation {

Setting::Setting(const Town& of_town, const Scenario& of_scenario, const PlaceDetails& details)
    : town{of_town}, scenario{of_scenario}, graph{of_town} {
    const TownIndex index{town};
    places.reserve(scenario.civilians.size());
    const Civilian* before = nullptr;
    for (const Civilian& civilian : scenario.civilians) {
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
        widths.push_back(details.is_walkable(road) ? std::max(graph.width(road), 1.0) : 0);
    }
}

Spot Setting::outdoor_spot(std::size_t civilian, Random random) const {
    const auto [kind, index] = places[civilian];
    if (kind == Place::Kind::node) {
        return {graph.position(index), index};
    }
    const Town::Road& road = town.roads[index];
    return {town.nodes.empty() ? random_point_in(road.outline, road.axis.from, random)
                               : position_on(road, scenario.civilians[civilian].offset),
            none, index};
}

std::vector<Spot> Setting::doors(const Shelter& shelter) const {
    if (shelter.kind == Shelter::Kind::building) {
        return {graph.entrances(shelter.place).begin(), graph.entrances(shelter.place).end()};
    }
    if (shelter.kind == Shelter::Kind::point) {
        return {{shelter.door, none, shelter.place}};
    }
    std::vector<Spot> spots;
    for (const Index junction : graph.junctions_of(shelter.place)) {
        spots.push_back({graph.position(junction), junction});
    }
    if (town.nodes.empty()) {
        // Buildings may open straight on to it.
        spots.push_back({shelter.position, none, shelter.place});
    }
    return spots;
}

Conditions::Conditions(const Setting& setting, const damage::Damage& damage)
    : widths{setting.widths}, destroyed(setting.town.buildings.size()), can_walk(setting.places.size(), true) {
    for (const auto& road : damage.roads) {
        const bool is_closed = road.blocked || road.width < static_cast<float>(damage::least_passable_width);
        widths[road.index] = is_closed ? 0 : std::min<double>(widths[road.index], road.width);
    }
    for (const auto& building : damage.buildings) {
        destroyed[building.index] = building.state >= damage::BuildingState::complete;
    }
    for (const auto& person : damage.people) {
        can_walk[person.index] = person.can_walk();
    }
}

std::vector<Index> shelters_at_start(const Setting& setting, const Conditions& conditions,
                                     std::span<const Shelter> shelters) {
    std::vector<Index> of_buildings(setting.town.buildings.size(), none);
    std::vector<Index> of_roads(setting.town.roads.size(), none);
    for (auto shelter = static_cast<Index>(shelters.size()); shelter-- > 0;) {
        if (const Shelter& site = shelters[shelter]; site.kind != Shelter::Kind::point && conditions.is_usable(site)) {
            (site.kind == Shelter::Kind::building ? of_buildings : of_roads)[site.place] = shelter;
        }
    }
    std::vector<Index> found(setting.places.size());
    std::ranges::transform(setting.places, found.begin(), [&](Setting::Place place) {
        using Kind = Setting::Place::Kind;
        return place.kind == Kind::node ? none : (place.kind == Kind::building ? of_buildings : of_roads)[place.index];
    });
    return found;
}

std::vector<bool> cut_off(const Setting& setting, const Conditions& conditions, std::span<const Shelter> shelters) {
    const Routes routes{setting, conditions, shelters};
    const auto has_way = [&](const Spot& spot) { return routes.from(spot).door != none; };
    const std::vector<Index> inside = shelters_at_start(setting, conditions, shelters);
    std::vector<bool> found(setting.places.size());
    for (std::size_t civilian = 0; civilian < found.size(); ++civilian) {
        const auto [kind, index] = setting.places[civilian];
        found[civilian] =
            inside[civilian] == none &&
            !(kind == Setting::Place::Kind::building ? std::ranges::any_of(setting.graph.entrances(index), has_way)
                                                     : has_way(setting.outdoor_spot(civilian, {0, "place"})));
    }
    return found;
}

}  // namespace scenario::evacuation
