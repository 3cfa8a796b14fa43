#pragma once

#include <scenario/schedule.hpp>

#include <string>

namespace scenario::assignment {

inline Flight flight_at(FlightType type, Minutes time, int passengers) {
    return {.name = "F" + std::to_string(time), .type = type, .time = time, .passengers = passengers};
}

}  // namespace scenario::assignment
