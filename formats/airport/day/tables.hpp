#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/airport/day/study.hpp"

// The CSV formats `flights` and `passengers`. Every row ends with a line end.

namespace scenario::airport {

inline constexpr std::string_view flights_header =
    "replication,flight,type,gate,scheduled,gate_in,gate_out,total_delay,gate_wait,passenger_wait\n";
[[nodiscard]] std::string passengers_header(bool has_checkpoints);

/// These two are for a simulation that has finished.
[[nodiscard]] std::string flight_rows(std::size_t replication, const Simulation& simulation);
[[nodiscard]] std::string passenger_rows(std::size_t replication, const Simulation& simulation);

}  // namespace scenario::airport
