#pragma once

#include "libscenario/airport/assignment/problem.hpp"

namespace scenario::assignment {

/// The costs of Objective::walk, and of Objective::passenger_time, for a problem that has its rules.
void add_passenger_metres(Problem& problem, const Schedule& schedule, const Conditions& conditions);
void add_passenger_minutes(Problem& problem, const Schedule& schedule, const Conditions& conditions);

}  // namespace scenario::assignment
