#pragma once

#include <scenario/population.hpp>

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace scenario {

/// A row for each civilian: `id,gender,age,place,place_id,x,y,rule`.
void write_civilians_csv(std::ostream& out, const Town& town, const std::vector<Civilian>& civilians);

/// JSON with how the head count came about, and expected beside placed for each band and rule.
void write_population_summary(std::ostream& out, const Census& census, const Population& population, TimeOfDay time,
                              std::uint64_t seed, const std::vector<std::string>& inputs);

/// The map with its people and fixtures, as SVG.
void write_town_picture(std::ostream& out, const Town& town, const Census& census, const Scenario& scenario,
                        TimeOfDay time);

}  // namespace scenario
