#pragma once

#include <scenario/schedule.hpp>

namespace scenario {

/// `schedule` with the gates and the plan of `other`, so that the two can be run on the same days. Flights match by
/// name, type and time, or by name alone where that is unique. Throws Error unless they match one to one.
[[nodiscard]] Schedule with_plan_of(Schedule schedule, const Schedule& other);

/// A plan from a gate for each flight. Throws Error, at `where`, if the two flights of a turnaround disagree.
[[nodiscard]] Plan plan_from_flights(const Schedule& schedule, const std::vector<GateIndex>& gates,
                                     const Location& where);

/// The stays that a plan puts at gates that do not accept them.
[[nodiscard]] std::vector<std::uint32_t> misplaced_stays(const Schedule& schedule, const Plan& plan);

}  // namespace scenario
