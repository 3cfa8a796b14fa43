#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>

#include "libscenario/base/core/words.hpp"
#include "libscenario/town/population/places.hpp"

namespace scenario {
namespace {

/// 0 for the buildings that suit a fixture best, up to 4 for a roof with no walls.
int misfit(Fixture::Kind kind, const Town::Building& building, BuildingUse use) {
    using Kind = Fixture::Kind;
    constexpr double least_floor_area = 300;
    if (use == BuildingUse::none || kind == Kind::fire) {
        return use == BuildingUse::none ? 4 : 0;
    }
    if (building.floor_area < least_floor_area) {
        return use == BuildingUse::school && kind == Kind::refuge ? 2 : 3;
    }
    const BuildingUse best = kind == Kind::refuge
                                 ? BuildingUse::school
                                 : (kind == Kind::ambulance_center ? BuildingUse::hospital : BuildingUse::work);
    if (use == best) {
        return 0;
    }
    // A centre leaves the schools to the refuges.
    return use == BuildingUse::home || use == BuildingUse::school ? 2 : 1;
}

/// The same for a refuge, which must outlast a quake and hold many people. So steel and concrete come first.
int refuge_misfit(const Town::Building& building, BuildingUse use, std::string_view structure) {
    constexpr double large_floor_area = 1000;
    constexpr int steps = 8;
    const bool is_sturdy = structure.empty() ? building.material != Material::wood
                                             : structure.starts_with('S') || structure.starts_with('C');
    const int of_use = misfit(Fixture::Kind::refuge, building, use);
    if (use == BuildingUse::none) {
        return 2 * steps;
    }
    return (is_sturdy ? 0 : steps) + 2 * of_use + (of_use > 0 && building.floor_area < large_floor_area ? 1 : 0);
}

int misfit(Fixture::Kind kind, const Town& town, std::size_t building) {
    const BuildingUse use = town.details.use(building);
    if (kind == Fixture::Kind::refuge) {
        return refuge_misfit(town.buildings[building], use, town.details.structure(building));
    }
    return town.details.has_uses ? misfit(kind, town.buildings[building], use) : 0;
}

/// The joined buildings with no facility, fire or gas station, in random order.
population::Places free_buildings(const Town& town, const population::PlaceFinder& finder,
                                  const std::vector<Fixture>& fixtures, std::uint64_t seed) {
    std::set<PlaceId> taken;
    for (const Fixture& fixture : fixtures) {
        if (is_facility(fixture.kind) || fixture.kind == Fixture::Kind::fire ||
            fixture.element == gas_station_element) {
            taken.insert(fixture.place);
        }
    }
    population::Places buildings(town.buildings.size());
    std::iota(buildings.begin(), buildings.end(), 0);
    Random{seed, "facilities"}.shuffle(buildings);
    std::erase_if(buildings, [&](std::size_t i) {
        return taken.contains(town.buildings[i].id) || !finder.is_joined(PlaceKind::building, i);
    });
    return buildings;
}

/// Draws so many rescuers of one kind. They all get a road first, so that the share indoors moves none of the others.
void add_rescuers(const Town& town, Fixture::Kind kind, int number, double indoor_share,
                  const population::Places& roads, const population::Places& buildings, Random& random,
                  std::vector<Fixture>& fixtures) {
    if (number > 0 && roads.empty()) {
        throw Error{"the map has no road for the rescuers to start on"};
    }
    for (int i = 0; i < number; ++i) {
        fixtures.push_back({kind, town.roads[roads[random.below(roads.size())]].id});
    }
    for (Fixture& rescuer : std::span{fixtures}.last(buildings.empty() ? 0 : std::lround(indoor_share * number))) {
        rescuer.place = town.buildings[buildings[random.below(buildings.size())]].id;
    }
}

void add_hydrants(const Town& town, FixturePlan::Count count, population::Places roads, Random random,
                  std::vector<Fixture>& fixtures) {
    std::set<PlaceId> taken;
    for (const Fixture& fixture : fixtures) {
        if (fixture.element == hydrant_element) {
            taken.insert(fixture.place);
        }
    }
    std::erase_if(roads, [&](std::size_t i) { return taken.contains(town.roads[i].id); });
    if (count.min > std::ssize(roads)) {
        throw Error{fmt::format("{} each need a road, but the map has {} free", counted(count.min, "hydrant"),
                                counted(roads.size(), "road")),
                    "lower `hydrants`"};
    }
    random.shuffle(roads);
    roads.resize(random.between(count.min, static_cast<int>(std::min<std::int64_t>(count.max, std::ssize(roads)))));
    for (const std::size_t road : roads) {
        fixtures.push_back({Fixture::Kind::other, town.roads[road].id, 0, std::string{hydrant_element}});
    }
}

}  // namespace

std::vector<Fixture> place_fixtures(const Town& town, const FixturePlan& plan, std::uint64_t seed,
                                    std::vector<Fixture> fixtures) {
    using Kind = Fixture::Kind;
    const std::array<std::pair<Kind, FixturePlan::Count>, 9> counts{{{Kind::fire_station, plan.fire_stations},
                                                                     {Kind::police_office, plan.police_offices},
                                                                     {Kind::ambulance_center, plan.ambulance_centers},
                                                                     {Kind::refuge, plan.refuges},
                                                                     {Kind::fire_brigade, plan.fire_brigades},
                                                                     {Kind::police_force, plan.police_forces},
                                                                     {Kind::ambulance_team, plan.ambulance_teams},
                                                                     {Kind::fire, plan.fires},
                                                                     {Kind::other, plan.gas_stations}}};
    const population::PlaceFinder finder{town};
    population::Places buildings = free_buildings(town, finder, fixtures, seed);
    std::int64_t spare = std::ssize(buildings);
    for (const auto& [kind, count] : counts) {
        spare -= is_rescuer(kind) ? 0 : count.min;
    }
    if (spare < 0) {
        throw Error{
            fmt::format(
                "{}, {}, {} and {} each need a building, but the map has {} free", counted(plan.refuges.min, "refuge"),
                counted(plan.fire_stations.min + plan.police_offices.min + plan.ambulance_centers.min, "centre"),
                counted(plan.fires.min, "fire"), counted(plan.gas_stations.min, "gas station"),
                counted(buildings.size(), "building")),
            "lower `refuges`, `fires`, `gas-stations`, `fire-stations`, `police-offices` or `ambulance-centers`"};
    }

    const population::Places roads = finder.all_open(PlaceKind::road);
    for (const auto& entry : counts) {
        const Kind kind = entry.first;
        const FixturePlan::Count count = entry.second;
        Random random = Random{seed, "fixtures"}.fork(static_cast<std::uint64_t>(kind));
        if (const auto earlier = std::ranges::count(fixtures, kind, &Fixture::kind); earlier > 0) {
            random = random.fork(earlier);
        }
        const auto most = is_rescuer(kind) ? count.max : std::min<std::int64_t>(count.max, count.min + spare);
        const int number = random.between(count.min, static_cast<int>(most));
        if (is_rescuer(kind)) {
            const double indoors = plan.indoor_shares.at(static_cast<int>(kind) - static_cast<int>(Kind::fire_brigade));
            add_rescuers(town, kind, number, indoors, roads,
                         indoors > 0 ? finder.all_open(PlaceKind::building) : population::Places{}, random, fixtures);
            continue;
        }
        spare -= number - count.min;
        // Facilities come from the front of one order and fires from its back, so the number of one does not move the
        // other.
        if (kind == Kind::fire) {
            std::ranges::reverse(buildings);
        }
        for (int worst = 0, left = number; left > 0; ++worst) {
            std::erase_if(buildings, [&](std::size_t i) {
                const bool is_taken = left > 0 && misfit(kind, town, i) <= worst;
                if (is_taken) {
                    fixtures.push_back({.kind = kind,
                                        .place = town.buildings[i].id,
                                        .element = std::string{kind == Kind::other ? gas_station_element : ""},
                                        .made_up = kind == Kind::refuge || kind == Kind::fire});
                    --left;
                }
                return is_taken;
            });
        }
    }
    if (plan.hydrants.max > 0) {
        add_hydrants(town, plan.hydrants, roads, {seed, "hydrants"}, fixtures);
    }
    return fixtures;
}

void move_rescuers_off_nodes(std::vector<Fixture>& fixtures, const Town& town) {
    const TownIndex index{town};
    std::map<std::pair<double, double>, PlaceId> road_ending_at;
    for (const auto& road : town.roads) {
        road_ending_at.try_emplace({road.axis.from.x, road.axis.from.y}, road.id);
        road_ending_at.try_emplace({road.axis.to.x, road.axis.to.y}, road.id);
    }
    for (auto& fixture : fixtures) {
        if (is_rescuer(fixture.kind) && index.describe(fixture.place) == "a node") {
            const Point at = town.nodes[*index.node(fixture.place)].position;
            const auto road = road_ending_at.find({at.x, at.y});
            if (road == road_ending_at.end()) {
                throw Error{fmt::format("a rescuer stands on node {}, where no road ends", fixture.place)};
            }
            fixture.place = road->second;
        }
    }
}

}  // namespace scenario
