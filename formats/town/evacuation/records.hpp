#pragma once

#include <scenario/evacuation/outcomes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/io/text/json.hpp"
#include "libscenario/base/study/study.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

// What evacsim keeps of its replications. Its outputs are made from this alone, and for a map from the town too.

namespace scenario::evacuation {

enum TableName : std::uint8_t { shelters_table, roads_table, buildings_table, curve_table };
enum ShelterColumn : std::uint8_t { shelter_people, shelter_turned_away, shelter_full_at, shelter_destroyed };
enum RoadColumn : std::uint8_t { road_people, road_peak_density, road_delay, road_blocked };

/// The curve has a row for each period of this length, with the people who become safe in it.
inline constexpr double curve_seconds = 5;

/// With no rows or settings.
[[nodiscard]] study::Study blank_study();

/// Its `id`, `name`, `kind`, `x`, `y`, `capacity` and `made_up`. The rows of the shelters' table are the text of this.
[[nodiscard]] Json shelter_json(const Shelter& shelter);

/// The rows of the roads' table: each is an ID, a blank and a name.
[[nodiscard]] std::vector<std::string> road_rows(const Town& town);

/// A JSON value that was put in the study's settings or labels as text.
[[nodiscard]] Json stored_json(const std::string& text);

/// `compared` may be null. The figures of roads and buildings, and the curve, are kept only if the study has rows for
/// the roads.
[[nodiscard]] study::Record make_record(const study::Study& study, const Evacuees& evacuees, const Result& result,
                                        const Result* compared);

/// Rows of `id,time,shelter,outcome`, each after `prefix`. The people whom a civilian stands for share its ID.
[[nodiscard]] std::string arrival_rows(const std::string& prefix, const Thinning& thinning, const Result& result,
                                       std::span<const Shelter> shelters);

}  // namespace scenario::evacuation
