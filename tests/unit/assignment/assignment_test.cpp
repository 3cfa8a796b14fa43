#include <scenario/assignment.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include "libscenario/assignment/apron.hpp"
#include "libscenario/assignment/exact.hpp"
#include "libscenario/assignment/search.hpp"
#include "libscenario/cbc/cbc.hpp"
#include "tests/support/support.hpp"

namespace scenario::assignment {
namespace {

struct Instance {
    Schedule schedule;
    Conditions conditions;
    AssignmentOptions options;
};

Flight flight_at(FlightType type, Minutes time, int passengers) {
    return {.name = "F" + std::to_string(time), .type = type, .time = time, .passengers = passengers};
}

void add_random_gates(Schedule& schedule, std::size_t count, Minutes day, Random& random) {
    schedule.gates = numbered_gates(count);
    schedule.kinds.push_back({.accepted = std::vector<bool>(count)});
    for (GateIndex gate = 0; gate < count; ++gate) {
        schedule.gates[gate].walk_metres = 400 * random.between(1, 3);
        schedule.kinds[1].accepted[gate] = random.below(2) == 0;
        if (const Minutes start = std::floor(random.uniform(0, day)); random.below(6) == 0) {
            schedule.gates[gate].closed = {{start, start + 30}};
        }
        if (gate > 0 && random.below(5) == 0) {
            schedule.gates[gate].blocks.push_back(gate - 1);
            schedule.gates[gate - 1].blocks.push_back(gate);
        }
    }
}

/// Every rule and every cost turns up in some of these.
Instance random_instance(std::uint64_t seed, Objective objective, std::size_t stays, std::size_t gates) {
    Random random{seed, "instance"};
    Instance made{.options = {.objective = objective}};
    Schedule& schedule = made.schedule;
    const int slots = static_cast<int>(stays) * random.between(4, 20) / static_cast<int>(gates);
    add_random_gates(schedule, gates, 60 + 5 * slots, random);
    for (std::size_t index = 0; index < stays; ++index) {
        const Minutes time = 60 + 5 * random.between(0, slots);
        const GateIndex given = random.below(3) == 0 ? no_gate : static_cast<GateIndex>(random.below(gates));
        const auto type = static_cast<FlightType>(random.below(2));
        const Flight flight = flight_at(type, time, random.between(10, 200));
        if (random.below(3) == 0) {
            schedule.add_turnaround(flight, flight_at(type, time + 5 * random.between(4, 14), 80), given);
        } else {
            schedule.add_flight(flight, given);
        }
        schedule.stays.back().kind = random.below(4) == 0 ? 1 : 0;
    }
    for (std::size_t tries = seed % 2 * 2 * stays; tries > 0; --tries) {
        const auto from = static_cast<std::uint32_t>(random.below(schedule.flights.size()));
        const auto to = static_cast<std::uint32_t>(random.below(schedule.flights.size()));
        if (schedule.flights[from].type == FlightType::arrival && schedule.flights[to].type == FlightType::departure &&
            schedule.flights[from].time < schedule.flights[to].time) {
            schedule.transfers.push_back({from, to, 40});
            *schedule.flights[from].passengers += 40;
            *schedule.flights[to].passengers += 40;
        }
    }
    made.conditions = {.model = Model::walk, .seed = seed, .walks = listed_walks(schedule.gates)};
    made.conditions.procedures.buffer = random.below(2) == 0 ? 0 : 10;
    if (random.below(4) > 0) {
        made.conditions.delays = {{-10, 0, 5, 40}, {0, 0, 15, 60}};
    }
    made.options.change_cost = random.below(3) > 0 ? 0 : (objective == Objective::gates ? 0.25 : 500);
    Plan alone(stays, remote_gate);
    alone[0] = schedule.stays[0].gate;
    schedule.stays[0].pinned = random.below(3) == 0 && check_plan(schedule, made.conditions.procedures, alone).empty();
    return made;
}

/// From the manual's definitions, except for the expected times, which other tests hold to the simulation.
double cost_by_definition(const Instance& instance, const Problem& problem, const Plan& plan) {
    const Schedule& schedule = instance.schedule;
    if (instance.options.objective == Objective::passenger_time) {
        Stands stands;
        for (const std::uint32_t stay : problem.stays) {
            stands.push_back(at_terminal(plan[stay]) ? plan[stay] : problem.remote());
        }
        return problem.score(stands).cost;
    }
    double cost = 0;
    for (std::size_t stay = 0; stay < plan.size(); ++stay) {
        const GateIndex given = schedule.stays[stay].gate;
        cost += given != no_gate && given != plan[stay] ? instance.options.change_cost : 0;
    }
    if (instance.options.objective == Objective::gates) {
        std::set<GateIndex> used{plan.begin(), plan.end()};
        return cost + static_cast<double>(used.size() - used.count(remote_gate));
    }
    const double bus = 20 * 60 * 1.34;
    const auto gate_of = [&](std::uint32_t flight) { return plan[schedule.flights[flight].stay]; };
    const auto walk = [&](GateIndex gate) { return at_terminal(gate) ? *schedule.gates[gate].walk_metres : bus; };
    for (std::uint32_t flight = 0; flight < schedule.flights.size(); ++flight) {
        cost += *schedule.flights[flight].passengers * walk(gate_of(flight));
    }
    for (const Transfer& transfer : schedule.transfers) {
        const GateIndex from = gate_of(transfer.arrival);
        const GateIndex to = gate_of(transfer.departure);
        const int rides = (at_terminal(from) ? 0 : 1) + (at_terminal(to) ? 0 : 1);
        cost +=
            transfer.passengers * ((rides > 0 ? rides * bus : std::abs(walk(from) - walk(to))) - walk(from) - walk(to));
    }
    return cost;
}

/// Tries every gate for each stay from `next` on. Those not reached yet are remote, or at their pins.
void try_all(const Instance& instance, const Problem& problem, Plan& plan, std::size_t next,
             std::pair<long, double>& best) {
    if (next == plan.size()) {
        best = std::min(best, {std::ranges::count(plan, remote_gate), cost_by_definition(instance, problem, plan)});
        return;
    }
    if (!instance.schedule.stays[next].pinned) {
        for (plan[next] = 0; plan[next] < instance.schedule.gates.size(); ++plan[next]) {
            if (check_plan(instance.schedule, instance.conditions.procedures, plan).empty()) {
                try_all(instance, problem, plan, next + 1, best);
            }
        }
        plan[next] = remote_gate;
    }
    try_all(instance, problem, plan, next + 1, best);
}

Stands remote_or_pinned(const Problem& problem) {
    Stands plan;
    for (StayNumber stay = 0; stay < problem.size(); ++stay) {
        plan.push_back(problem.allows(stay, problem.remote()) ? problem.remote() : *problem.given[stay]);
    }
    return plan;
}

class BruteForce : public testing::TestWithParam<Objective> {};

TEST_P(BruteForce, BothSolversEqualIt) {
    const char* many = std::getenv("SCENARIO_SEEDS");
    for (std::uint64_t seed = 0; seed < (many != nullptr ? std::stoul(many) : 20); ++seed) {
        SCOPED_TRACE(seed);
        const Instance instance = random_instance(seed, GetParam(), 5 + seed % 3, 2 + seed / 2 % 2);
        const Problem problem = make_problem(instance.schedule, instance.conditions, instance.options);
        Plan scratch = problem.to_plan(remote_or_pinned(problem));
        std::pair<long, double> best{99, 0};
        try_all(instance, problem, scratch, 0, best);
        const auto expect_best = [&](const Stands& stands) {
            const Plan plan = problem.to_plan(stands);
            EXPECT_TRUE(check_plan(instance.schedule, instance.conditions.procedures, plan).empty());
            EXPECT_EQ(std::ranges::count(plan, remote_gate), best.first);
            EXPECT_NEAR(cost_by_definition(instance, problem, plan), best.second, 1e-6 * best.second);
            EXPECT_NEAR(problem.score(stands).cost, best.second, 1e-6 * best.second);
        };

        Reporter reporter;
        expect_best(search_finalists(problem, instance.options, seed, reporter).front());

        Stands solved = remote_or_pinned(problem);
        const Proof proof =
            prove(problem, solved, [](const IntegerProgram& program, double, const ProgramListener& listener) {
                solve_with_cbc(program, 60, listener);
            });
        expect_best(solved);
        EXPECT_TRUE(proof.proven);
        EXPECT_NEAR(proof.bound, best.second, 1e-6 * best.second);
    }
}

INSTANTIATE_TEST_SUITE_P(Objectives, BruteForce,
                         testing::Values(Objective::passenger_time, Objective::walk, Objective::gates));

TEST(Proof, IsNotClaimedWhenTheSolverSaysNothing) {
    const Instance instance = random_instance(2, Objective::walk, 7, 3);
    const Problem problem = make_problem(instance.schedule, instance.conditions, instance.options);
    Stands plan = remote_or_pinned(problem);
    const Proof proof = prove(problem, plan, [](const IntegerProgram&, double, const ProgramListener&) {});
    EXPECT_FALSE(proof.proven);
    EXPECT_LT(proof.bound, problem.score(plan).cost);
}

TEST(Apron, KeepsItsScoreAndTheRulesThroughAnyMoves) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Instance instance = random_instance(seed, static_cast<Objective>(seed % 3), 60, 8);
        const Problem problem = make_problem(instance.schedule, instance.conditions, instance.options);
        Apron apron{problem, 1};
        const Stands start = remote_or_pinned(problem);
        for (StayNumber stay = 0; stay < problem.size(); ++stay) {
            apron.place(stay, start[stay]);
        }
        Random random{seed, "moves"};
        for (int move = 0; move < 3000; ++move) {
            const auto stay = static_cast<StayNumber>(random.below(problem.size()));
            const auto gate = static_cast<Stand>(random.below(problem.gates));
            if (const Stand present = apron.plan()[stay]; present == gate || !problem.allows(stay, gate)) {
                continue;
            }
            if (apron.plan()[stay] == problem.remote() || move % 10 == 0) {
                apron.lift(stay);
                apron.place(stay, apron.is_free(stay, gate) ? gate : problem.remote());
            } else if (const auto trade = apron.propose(stay, gate, random.below(3))) {
                apron.make(*trade);
            }
        }
        const Score afresh = problem.score(apron.plan());
        EXPECT_NEAR(apron.score().cost, afresh.cost, 1e-7 * afresh.cost) << seed;
        EXPECT_EQ(apron.score().remote, afresh.remote);
        EXPECT_EQ(apron.score().changes, afresh.changes);
        EXPECT_TRUE(
            check_plan(instance.schedule, instance.conditions.procedures, problem.to_plan(apron.plan())).empty());
    }
}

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
