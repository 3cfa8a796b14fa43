#pragma once

#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <array>
#include <span>

#include "libscenario/town/population/places.hpp"
#include "libscenario/town/population/pool.hpp"

// Who is at home, at school and at work, on a map that gives uses or residents.

namespace scenario::population {

/// The share that we assume to be at home, of so many people of each year of age.
[[nodiscard]] double usual_home_ratio(TimeOfDay time, const std::array<double, Pool::years>& people);

/// Puts the population's home ratio of `indoors` at home, the old most of all, and the rest at school or at work.
/// They must be in random order, and the town must have a building or a resident for them.
void place_by_use(const Town& town, const PlaceFinder& finder, std::span<Civilian> indoors, Population& population,
                  Random& random, Reporter& reporter);

}  // namespace scenario::population
