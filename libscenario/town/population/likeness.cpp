// What a new scenario can take from another.

#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "libscenario/base/core/words.hpp"

namespace scenario {

bool is_scenario_of(const Town& town, const Scenario& scenario) {
    const TownIndex index{town};
    const auto is_place = [&](PlaceId id) { return index.building(id) || index.road(id) || index.node(id); };
    const auto fits = [&](const Fixture& fixture) {
        if (fixture.element == hydrant_element) {
            return index.road(fixture.place).has_value();
        }
        if (fixture.kind == Fixture::Kind::other && fixture.element != gas_station_element) {
            return true;
        }
        return is_rescuer(fixture.kind) ? is_place(fixture.place) : index.building(fixture.place).has_value();
    };
    return std::ranges::all_of(scenario.fixtures, fits) &&
           std::ranges::all_of(scenario.civilians, is_place, &Civilian::place);
}

FixturePlan plan_like(const Scenario& scenario, const Town& town) {
    using Kind = Fixture::Kind;
    const auto count = [&](const auto& value, const auto member) {
        const auto number = static_cast<int>(std::ranges::count(scenario.fixtures, value, member));
        return FixturePlan::Count{number, number};
    };
    const auto of_kind = [&](Kind kind) { return count(kind, &Fixture::kind); };
    FixturePlan plan{.fire_stations = of_kind(Kind::fire_station),
                     .police_offices = of_kind(Kind::police_office),
                     .ambulance_centers = of_kind(Kind::ambulance_center),
                     .refuges = of_kind(Kind::refuge),
                     .fire_brigades = of_kind(Kind::fire_brigade),
                     .police_forces = of_kind(Kind::police_force),
                     .ambulance_teams = of_kind(Kind::ambulance_team),
                     .fires = of_kind(Kind::fire),
                     .hydrants = count(hydrant_element, &Fixture::element),
                     .gas_stations = count(gas_station_element, &Fixture::element)};
    if (!is_scenario_of(town, scenario)) {
        return plan;
    }
    const TownIndex index{town};
    constexpr std::array rescuers{Kind::fire_brigade, Kind::police_force, Kind::ambulance_team};
    std::ranges::transform(rescuers, plan.indoor_shares.begin(), [&](Kind kind) {
        const auto indoors = std::ranges::count_if(scenario.fixtures, [&](const Fixture& fixture) {
            return fixture.kind == kind && fixture.value == 0 && index.building(fixture.place);
        });
        return static_cast<double>(indoors) / std::max(of_kind(kind).min, 1);
    });
    return plan;
}

std::optional<int> beds_of(const Fixture& refuge) {
    for (const auto& [name, value] : refuge.attributes) {
        if (name != "bedCapacity") {
            continue;
        }
        const std::string_view digits = trim(value);
        int beds{};
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), beds);
        if (fault != std::errc{} || end != digits.data() + digits.size() || beds < 0) {
            throw Error{fmt::format("refuge {} has the bedCapacity {}", refuge.place, in_quotes(value)),
                        "write a whole number of beds"};
        }
        return beds;
    }
    return std::nullopt;
}

}  // namespace scenario
