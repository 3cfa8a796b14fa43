#pragma once

#include <scenario/population.hpp>

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "libscenario/town/population/difficulty.hpp"

namespace scenario {

/// A row for each civilian: `id,gender,age,place,place_id,x,y,rule`.
void write_civilians_csv(std::ostream& out, const Town& town, const std::vector<Civilian>& civilians);

/// A scenario, and what it was made from.
struct PopulationSummary {
    const Town& town;
    const Census& census;
    const Population& population;
    const Scenario& scenario;
    TimeOfDay time;
    std::uint64_t seed{};
    std::optional<std::string> count_option;  ///< The option that gave the head count, in place of the census.
    std::optional<int> assumed_beds;          ///< In each refuge.
    std::optional<population::ServerQuake> quake;
    std::vector<std::string> inputs;
};

/// JSON with how the head count came about, expected beside placed for each band and rule, the people of each
/// district, and how many the server's earthquake buries.
void write_population_summary(std::ostream& out, const PopulationSummary& summary);

/// The map with its people and fixtures, as SVG.
void write_town_picture(std::ostream& out, const Town& town, const Census& census, const Scenario& scenario,
                        TimeOfDay time);

}  // namespace scenario
