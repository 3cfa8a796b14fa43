#pragma once

#include <cstddef>
#include <string>

#include "formats/airport/day/study.hpp"

// The CSV formats `days`, `flights` and `passengers`. Every row ends with a line end.

namespace scenario::airport {

[[nodiscard]] std::string table_header(const study::Study& study);
[[nodiscard]] std::string day_row(const study::Study& study, const study::Record& day);

/// These two are for a simulation that has finished.
[[nodiscard]] std::string flight_rows(std::size_t replication, const Simulation& simulation);
[[nodiscard]] std::string passenger_rows(std::size_t replication, const Simulation& simulation);

}  // namespace scenario::airport
