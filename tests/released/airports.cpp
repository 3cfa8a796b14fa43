#include <scenario/airport.hpp>
#include <scenario/assignment.hpp>
#include <scenario/formats/schedule.hpp>
#include <scenario/schedule.hpp>

#include <sstream>

#include "client.hpp"

using namespace scenario;

namespace {

/// Two arrivals that ask for gate 1 ten minutes apart. Each holds it for 25 minutes.
Schedule use_reader(Reporter& reporter) {
    ScheduleReader reader{ScheduleDialect{{{"time", "STA"}}, "", DateOrder::unknown, "", true, 300, false}, reporter};
    const GateSources gates{{"1", "2"}, std::nullopt, std::nullopt};
    Schedule schedule = reader.read({"day.csv",
                                     "flight,type,STA,gate\nA,arrival,1:00,1\nB,arrival,1:10,1\n"
                                     "C,departure,5:00,2\n"},
                                    gates);
    reader.read_transfers({"transfers.csv", "arrival,departure,passengers\nA,C,3\n"}, schedule);
    std::ostringstream out;
    reader.write_back(out, schedule, schedule.plan());
    write_schedule(out, schedule);
    check(reader.read_gates(gates).size() == 2 && reader.unused_columns().empty() &&
              schedule.transfers[0].passengers == 3 &&
              reader.read_delays({"delays.csv", "type,delay\narrival,4\n"}).arrivals.size() == 1 &&
              schedule.flights.size() < ScheduleLimits::flights,
          "ScheduleReader");
    schedule.transfers.clear();
    return schedule;
}

void use_schedule() {
    Schedule schedule{"file", std::nullopt, {}, {}, {Gate{"1", 10, {Period{0, 30}}, {}}}, {StayKind{}}, {}, 500};
    const Flight arrival{"A", FlightType::arrival, 60, 5, 7, "X", "Y", 0, 2};
    schedule.add_turnaround(arrival, Flight{"D", FlightType::departure, 120}, 0);
    schedule.add_flight(arrival, remote_gate);
    const Stay stay{0, 1, 0, true, 0};
    const Procedures procedures{5, 15, 5, 30, 60, 20, 25, 0, 20, std::nullopt, PassengerRange{1, 2}};
    const Period period = planned_period(schedule, stay, procedures);
    check(stay.turnaround() && stay.first_flight() == 0 && period.start == 60 && period.end == 120 &&
              shortest_stay(stay, period, procedures) >= 25 && procedures.arrival_stay() == 25 &&
              closure_during(schedule.gates[0], {10, 20}) != nullptr && !period.overlaps({0, 60}),
          "Stay");
    check(schedule.accepts(0, stay) && schedule.refusal(0, stay).size() < 99 && schedule.gate_name(0) == "1" &&
              schedule.location(arrival).line == 2 && !at_terminal(no_gate) && to_string(arrival.type) == "arrival" &&
              clock_time(90) == "1:30" && minutes_per_day == 1440,
          "Schedule");
    const DelaySamples samples{{4}, {}, {}};
    check(!samples.empty() && samples.of(schedule, arrival).size() == 1 &&
              outside_delay(schedule, arrival, {}, {1, "client"}) == 7,
          "DelaySamples");
    const GateFinder finder{numbered_gates(2)};
    check(finder.find("2") == 1 && finder.require("1", {}) == 0 &&
              random_schedule(RandomDay{6, 600, {1, 2}}, numbered_gates(2), 1).flights.size() == 12,
          "GateFinder");
}

struct KeepGate : Policy {
    GateIndex choose(const Simulation& simulation, const Decision& decision) override {
        check(decision.reason != Decision::Reason::announce && simulation.gate(0).queue < 9 &&
                  (simulation.is_free(0, decision.stay) || simulation.expected_gate_in(0, decision.stay) == 85),
              "a policy's view");
        return decision.gate;
    }
    [[nodiscard]] bool announces() const override { return false; }
};

void use_simulation(const Schedule& schedule) {
    const Conditions conditions{Model::gates, 1, Procedures{}, DelaySamples{}, listed_walks(schedule.gates),
                                nullptr,      {}};
    KeepGate keep;
    Simulation simulation{schedule, conditions, schedule.plan(), 0, &keep};
    simulation.run_until(75);
    check(simulation.now() == 75 && simulation.flight(1).phase == Phase::holding && simulation.gate(0).occupant == 0 &&
              simulation.open_stays().size() >= 2 && simulation.next_opening() > 75 && simulation.positions().empty() &&
              simulation.cost().gate_changes == 0 && &simulation.schedule() == &schedule &&
              to_string(simulation.conditions().model) == "gates",
          "Simulation");
    const Day day = simulation.finish();
    check(day.metrics[Metric::gate_wait] == 15 && day.flights[1].gate_in == 85 && day.gates[0].stays == 2, "Day");

    NearestFree nearest;
    MetricSamples samples;
    samples.add(day.metrics - Simulation{schedule, conditions, schedule.plan(), 0, &nearest}.finish().metrics);
    check(samples[Metric::total_delay].mean() == 15 && metric_names[13] == "extra_walk" &&
              static_cast<int>(Metric::extra_walk) == 13 &&
              score_plan(schedule, conditions, schedule.plan(), 0).values[0] == 15,
          "metrics");
}

void use_passengers() {
    const Field field = build_field(corridor());
    Schedule schedule{.gates = numbered_gates(1)};
    schedule.add_flight({"A", FlightType::arrival, 60, 2}, 0);
    const Conditions conditions{.model = Model::crowd,
                                .walks = measured_walks(field, schedule.gates),
                                .concourse = make_concourse(field, schedule.gates)};
    Simulation simulation{schedule, conditions, schedule.plan(), 0};
    check(simulation.finish().agent_steps > 0 && simulation.passengers(0)[1].outcome == Passenger::Outcome::exited,
          "crowd days");
    const Walks walks{{1}, {2}, [](GateIndex, GateIndex) { return 3.0; }};
    check(!walks.empty() && walks.to_exit[0] == 2 && conditions.walks.from_entrance[0] > 10, "Walks");
}

void use_assignment(const Schedule& schedule, Reporter& reporter) {
    const Conditions conditions;
    const std::vector<Violation> violations = check_plan(schedule, {}, schedule.plan());
    check(!violations.empty() && to_string(violations[0].rule) == to_string(Rule::overlap) &&
              why_no_gate(schedule, {}, schedule.stays[0]).size() < 999,
          "check_plan");
    const Assignment best =
        assign_gates(schedule, conditions, AssignmentOptions{Objective::gates, 0, 1000, {}}, reporter);
    const PlanComparison gain = compare_plans(schedule, conditions, best.plan, schedule.plan(), 2);
    check(best.remote == 0 && best.gates_used == 2 && !best.cut_short && gain.days == 2 &&
              gain.difference[Metric::gate_wait].mean() == -15 &&
              longest_idle_plan(schedule, {}, Plan(3, no_gate))[1] == 1,
          "assign_gates");
}

}  // namespace

void use_airports(Reporter& reporter) {
    use_schedule();
    const Schedule schedule = use_reader(reporter);
    use_simulation(schedule);
    use_passengers();
    use_assignment(schedule, reporter);
}
