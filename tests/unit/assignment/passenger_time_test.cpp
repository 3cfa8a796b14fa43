#include <scenario/assignment.hpp>

#include <utility>

#include "libscenario/airport/assignment/problem.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/assignment/flights.hpp"

namespace scenario::assignment {
namespace {

/// The objective for everything at the first gate, and the simulation's mean of the same.
std::pair<double, double> expected_and_simulated(const Schedule& schedule, Conditions conditions) {
    conditions.model = Model::walk;
    conditions.walks = listed_walks(schedule.gates);
    const Problem problem = make_problem(schedule, conditions, {});
    const Stands plan(problem.size());
    const MetricSamples days =
        compare_plans(schedule, conditions, problem.to_plan(plan), problem.to_plan(plan), 3000).plan;
    return {problem.score(plan).cost, *days[Metric::passenger_time].mean() * *days[Metric::passengers].mean()};
}

TEST(PassengerTime, CountsTheWaitOfTwoStaysAsTheSimulationDoes) {
    Schedule schedule{.gates = {{.name = "1", .walk_metres = 0}}};
    schedule.add_turnaround(flight_at(FlightType::arrival, 60, 10), flight_at(FlightType::departure, 100, 0));
    schedule.add_flight(flight_at(FlightType::arrival, 107, 10));
    const auto [expected, simulated] =
        expected_and_simulated(schedule, {.procedures = {.buffer = 5}, .delays = {{-10, 0, 20, 60}, {0, 0, 30}}});
    EXPECT_GT(simulated, 50);
    EXPECT_NEAR(expected, simulated, 0.05 * simulated);
}

TEST(PassengerTime, CountsTheWalkAndTheHoldAtAFarGateAsTheSimulationDoes) {
    Schedule schedule{.gates = {{.name = "1", .walk_metres = 2500}}};
    schedule.add_flight(flight_at(FlightType::departure, 100, 20));
    const auto [expected, simulated] = expected_and_simulated(schedule, {.delays = {{}, {-3, 0, 10}}});
    EXPECT_GT(simulated, 20 * (2500 / 1.34 / 60 + 8));
    EXPECT_NEAR(expected, simulated, 0.01 * simulated);
}

TEST(PassengerTime, CountsTheHoldUnderAShowUpCurveAsTheSimulationDoes) {
    Schedule schedule{.gates = {{.name = "1", .walk_metres = 1500}}};
    schedule.add_flight(flight_at(FlightType::departure, 200, 20));
    const auto [expected, simulated] = expected_and_simulated(schedule, {.show_up = {{0, 0}, {30, 0.2}, {120, 1}}});
    EXPECT_GT(simulated, 20 * (1500 / 1.34 / 60 + 8));
    EXPECT_NEAR(expected, simulated, 0.02 * simulated);
}

TEST(PassengerTime, CountsTheWaitsOfFlightsThatAreHoursLate) {
    Schedule schedule{.gates = {{.name = "1", .walk_metres = 0}}};
    for (const auto& [time, delay] : {std::pair{60, 600}, {300, 0}, {670, 0}}) {
        schedule.add_flight(flight_at(FlightType::arrival, time, 10));
        schedule.flights.back().delay = delay;
    }
    const auto [expected, simulated] = expected_and_simulated(schedule, {});
    EXPECT_NEAR(expected, 10 * 15, 1e-6);
    EXPECT_NEAR(simulated, expected, 1e-6);
}

TEST(PassengerTime, CountsKnownDelaysAndClosuresExactly) {
    Schedule schedule{.gates = {{.name = "1", .walk_metres = 0, .closed = {{230, 260}}}}};
    for (const auto& [time, delay] : {std::pair{60, 12.5}, {90, 0}, {200, 10}}) {
        schedule.add_flight(flight_at(FlightType::arrival, time, 10));
        schedule.flights.back().delay = delay;
    }
    const auto [expected, simulated] = expected_and_simulated(schedule, {});
    EXPECT_NEAR(expected, 10 * (7.5 + 50), 1e-6);
    EXPECT_NEAR(simulated, expected, 1e-6);
}

}  // namespace
}  // namespace scenario::assignment
