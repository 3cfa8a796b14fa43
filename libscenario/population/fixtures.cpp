#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libscenario/core/words.hpp"

namespace scenario {

std::vector<Fixture> place_fixtures(const Town& town, const FixturePlan& plan, std::uint64_t seed) {
    using Kind = Fixture::Kind;
    const std::array<std::pair<Kind, FixturePlan::Count>, 8> counts{{{Kind::fire_station, plan.fire_stations},
                                                                     {Kind::police_office, plan.police_offices},
                                                                     {Kind::ambulance_center, plan.ambulance_centers},
                                                                     {Kind::refuge, plan.refuges},
                                                                     {Kind::fire_brigade, plan.fire_brigades},
                                                                     {Kind::police_force, plan.police_forces},
                                                                     {Kind::ambulance_team, plan.ambulance_teams},
                                                                     {Kind::fire, plan.fires}}};
    std::int64_t spare = std::ssize(town.buildings);
    for (const auto& [kind, count] : counts) {
        spare -= is_rescuer(kind) ? 0 : count.min;
    }
    if (spare < 0) {
        throw Error{
            fmt::format(
                "{}, {} and {} each need a building, but the map has {}", counted(plan.refuges.min, "refuge"),
                counted(plan.fire_stations.min + plan.police_offices.min + plan.ambulance_centers.min, "centre"),
                counted(plan.fires.min, "fire"), counted(town.buildings.size(), "building")),
            "lower --refuges, --fires, --fire-stations, --police-offices or --ambulance-centers"};
    }

    // Facilities come from the front of one order and fires from its back, so the number of one does not move the
    // other.
    std::vector<PlaceId> buildings(town.buildings.size());
    std::ranges::transform(town.buildings, buildings.begin(), &Town::Building::id);
    Random{seed, "facilities"}.shuffle(buildings);
    auto front = buildings.begin();
    auto back = buildings.rbegin();

    std::vector<Fixture> fixtures;
    for (const auto& [kind, count] : counts) {
        Random random = Random{seed, "fixtures"}.fork(static_cast<std::uint64_t>(kind));
        const auto most = is_rescuer(kind) ? count.max : std::min<std::int64_t>(count.max, count.min + spare);
        const int number = random.between(count.min, static_cast<int>(most));
        spare -= is_rescuer(kind) ? 0 : number - count.min;
        if (is_rescuer(kind) && number > 0 && town.roads.empty()) {
            throw Error{"the map has no road for the rescuers to start on"};
        }
        for (int i = 0; i < number; ++i) {
            if (is_rescuer(kind)) {
                fixtures.push_back({kind, town.roads[random.below(town.roads.size())].id});
            } else {
                fixtures.push_back({kind, kind == Kind::fire ? *back++ : *front++});
            }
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
