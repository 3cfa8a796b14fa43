#pragma once

#include <scenario/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "formats/airport/schedule/given_plan.hpp"
#include "formats/airport/schedule/movements.hpp"

// The steps that turn rows of flights into aircraft.

namespace scenario::schedule {

/// Makes one flight of each flight's codeshares, under the name of the airline that flies it.
void merge_codeshares(Movements& movements, const Table& table, const GateCells& cells, Reading& reading);

/// A tail number as it is compared, so that `G-EUUA` is `geuua`. Empty for none.
[[nodiscard]] std::string tail_key(std::string_view tail);

void warn_of_repeats(const Movements& movements, const Table& table, Reporter& reporter);

/// By the `turnaround` column, and then by tail number. Throws Error for a turnaround that cannot be.
void link_turnarounds(Movements& movements, const Table& table, Reading& reading);

/// Gives flights their airlines and sizes, and passengers where they have none. Warns of unknown types.
void read_aircraft(Movements& movements, const Table& table, const GateCells& cells, Reading& reading);

/// Notes how many aircraft are towed. Throws Error if `stands` are too few to park them.
void check_parking(const Schedule& schedule, const Procedures& procedures, std::optional<std::size_t> stands,
                   Reporter& reporter);

/// Of `C` or `Code C`. 0 for anything else.
[[nodiscard]] char size_letter(std::string_view text);

}  // namespace scenario::schedule
