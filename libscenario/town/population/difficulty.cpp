#include "libscenario/town/population/difficulty.hpp"

#include <scenario/population.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace scenario::population {
namespace {

double chance_of_at_least(const ServerQuake::Brokenness& brokenness, double least) {
    if (brokenness.deviation == 0) {
        return brokenness.mean >= least ? 1 : 0;
    }
    return std::erfc((least - brokenness.mean) / brokenness.deviation / std::numbers::sqrt2) / 2;
}

/// For somebody in a building of this code.
double chance_of_burial(const ServerQuake& quake, const ServerQuake::BuildingCode& code) {
    double chance = 0;
    double undamaged = 1;
    for (std::size_t degree = 0; degree < code.damage_shares.size(); ++degree) {
        // Where the shares add up to more than 1, the server never reaches the last of them.
        const double share = std::min(code.damage_shares.at(degree), undamaged);
        undamaged -= share;
        const auto above = [&](double least) { return chance_of_at_least(quake.brokenness.at(degree), least); };
        const auto [partly, half, wholly] = code.burial_rates;
        chance += share * (partly * (above(1) - above(26)) + half * (above(26) - above(51)) + wholly * above(51));
    }
    return chance;
}

/// By the material that the map gives a building.
std::array<double, 3> chances_of_burial(const ServerQuake& quake) {
    std::array<double, 3> chances{};
    for (std::size_t code = 0; code < chances.size(); ++code) {
        if (!quake.drawn_codes) {
            chances.at(code) = chance_of_burial(quake, quake.codes.at(std::min<std::size_t>(code, quake.largest_code)));
            continue;
        }
        for (double& chance : chances) {
            chance += quake.drawn_codes->at(code) * chance_of_burial(quake, quake.codes.at(code));
        }
    }
    return chances;
}

}  // namespace

Difficulty difficulty_of(const Town& town, const Scenario& scenario, const ServerQuake& quake) {
    const TownIndex index{town};
    const auto by_material = chances_of_burial(quake);
    std::vector<double> chances(town.buildings.size());
    std::ranges::transform(town.buildings, chances.begin(), [&](const Town::Building& building) {
        return by_material.at(std::clamp(static_cast<int>(building.material), 0, 2));
    });
    Difficulty result;
    for (const Fixture& fixture : scenario.fixtures) {
        if (fixture.kind == Fixture::Kind::refuge) {
            chances[index.building(fixture.place).value()] = 0;
            result.beds += beds_of(fixture).value_or(Difficulty::server_beds);
        }
    }
    const auto chance_at = [&](PlaceId place) {
        const auto building = index.building(place);
        return building ? chances[*building] : 0;
    };
    for (const Fixture& fixture : scenario.fixtures) {
        if (is_rescuer(fixture.kind)) {
            ++result.rescuers;
            result.buried_rescuers += chance_at(fixture.place);
        }
    }
    for (const Civilian& civilian : scenario.civilians) {
        result.buried_civilians += civilian.indoors ? chance_at(civilian.place) : 0;
    }
    return result;
}

}  // namespace scenario::population
