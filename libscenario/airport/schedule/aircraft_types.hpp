#pragma once

#include <string_view>

namespace scenario {

struct AircraftType {
    std::string_view codes;  ///< ICAO's designator and IATA's codes, with blanks between them.
    char size{};             ///< ICAO's code letter, from A to F.
    int seats{};
};

/// By any of its codes, in any letter case. Null for an unknown one.
[[nodiscard]] const AircraftType* find_aircraft_type(std::string_view code);

}  // namespace scenario
