#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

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

/// The buildings with no facility or fire, in random order.
population::Places free_buildings(const Town& town, const std::vector<Fixture>& fixtures, std::uint64_t seed) {
    std::set<PlaceId> taken;
    for (const Fixture& fixture : fixtures) {
        if (is_facility(fixture.kind) || fixture.kind == Fixture::Kind::fire) {
            taken.insert(fixture.place);
        }
    }
    population::Places buildings(town.buildings.size());
    std::iota(buildings.begin(), buildings.end(), 0);
    Random{seed, "facilities"}.shuffle(buildings);
    std::erase_if(buildings, [&](std::size_t i) { return taken.contains(town.buildings[i].id); });
    return buildings;
}

}  // namespace

std::vector<Fixture> place_fixtures(const Town& town, const FixturePlan& plan, std::uint64_t seed,
                                    std::vector<Fixture> fixtures) {
    using Kind = Fixture::Kind;
    const std::array<std::pair<Kind, FixturePlan::Count>, 8> counts{{{Kind::fire_station, plan.fire_stations},
                                                                     {Kind::police_office, plan.police_offices},
                                                                     {Kind::ambulance_center, plan.ambulance_centers},
                                                                     {Kind::refuge, plan.refuges},
                                                                     {Kind::fire_brigade, plan.fire_brigades},
                                                                     {Kind::police_force, plan.police_forces},
                                                                     {Kind::ambulance_team, plan.ambulance_teams},
                                                                     {Kind::fire, plan.fires}}};
    population::Places buildings = free_buildings(town, fixtures, seed);
    std::int64_t spare = std::ssize(buildings);
    for (const auto& [kind, count] : counts) {
        spare -= is_rescuer(kind) ? 0 : count.min;
    }
    if (spare < 0) {
        throw Error{
            fmt::format(
                "{}, {} and {} each need a building, but the map has {} free", counted(plan.refuges.min, "refuge"),
                counted(plan.fire_stations.min + plan.police_offices.min + plan.ambulance_centers.min, "centre"),
                counted(plan.fires.min, "fire"), counted(buildings.size(), "building")),
            "lower `refuges`, `fires`, `fire-stations`, `police-offices` or `ambulance-centers`"};
    }

    const population::Places roads = population::PlaceFinder{town}.all_open(PlaceKind::road);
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
            if (number > 0 && roads.empty()) {
                throw Error{"the map has no road for the rescuers to start on"};
            }
            for (int i = 0; i < number; ++i) {
                fixtures.push_back({kind, town.roads[roads[random.below(roads.size())]].id});
            }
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
                                        .made_up = kind == Kind::refuge || kind == Kind::fire});
                    --left;
                }
                return is_taken;
            });
        }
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
