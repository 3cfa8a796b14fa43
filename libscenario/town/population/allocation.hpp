#pragma once

#include <scenario/population.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libscenario/town/map/place_details.hpp"

// The functions of scenario/population.hpp, for a map that has buildings.csv or roads.csv.

namespace scenario::population {

/// As mapdata.txt spells it, such as `Building:431:way/12`.
[[nodiscard]] std::string target_of(const AllocationRule& rule);

[[nodiscard]] std::vector<Diagnostic> check_rules(const Census& census, const Town& town, const PlaceDetails& details,
                                                  std::optional<TimeOfDay> time, UnknownIds unknown_ids);

[[nodiscard]] Population populate(const Town& town, const PlaceDetails& details, const Census& census, TimeOfDay time,
                                  std::uint64_t seed, Reporter& reporter, UnknownIds unknown_ids);

/// Adds to `fixtures`, whose buildings it leaves alone. Where uses are known, facilities prefer fitting buildings.
void add_fixtures(std::vector<Fixture>& fixtures, const Town& town, const PlaceDetails& details,
                  const FixturePlan& plan, std::uint64_t seed);

}  // namespace scenario::population
