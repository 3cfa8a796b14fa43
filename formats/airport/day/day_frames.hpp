#pragma once

#include <scenario/airport.hpp>
#include <scenario/layout.hpp>

#include <ostream>

namespace scenario::airport {

/// Runs a simulation that has not begun to the end of its period, and streams it as frames(5). Only stretches in which
/// no flight is on the board are left out.
void write_day_frames(std::ostream& out, Simulation& simulation, const Layout& layout, double frame_seconds);

}  // namespace scenario::airport
