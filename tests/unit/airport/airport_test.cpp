#include <scenario/airport.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "formats/airport/day/day_frames.hpp"
#include "formats/airport/day/page.hpp"
#include "formats/airport/day/protocol.hpp"
#include "formats/airport/day/study.hpp"
#include "formats/report/study/shards.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

/// A pier of 60 by 8 m with three gates.
Field small_pier() {
    Layout layout{.contour = rectangle({0, 0}, {60, 8}), .metres_per_pixel = 1};
    layout.goals = {{"entrance", {rectangle({1, 1}, {3, 3})}}, {"exit", {rectangle({1, 5}, {3, 7})}}};
    for (int gate = 1; gate <= 3; ++gate) {
        layout.gates.shapes.push_back({rectangle({gate * 18.0, 0}, {gate * 18.0 + 2, 2}), std::to_string(gate)});
    }
    return build_field(layout);
}

Conditions conditions_on(const Field& field, Model model, std::uint64_t seed) {
    const std::vector<Gate> gates = numbered_gates(3);
    Conditions conditions{.model = model, .seed = seed, .walks = measured_walks(field, gates)};
    conditions.concourse = make_concourse(field, gates);
    conditions.procedures.passengers = {0, 4};
    conditions.procedures.buffer = static_cast<double>(seed % 3);
    conditions.procedures.max_hold = seed % 2 == 0 ? std::optional{3.0} : std::nullopt;
    conditions.delays = {{-10, 0, 0, 45}, {0, 0, 20}};
    return conditions;
}

/// Three gates that are too few, with every rule in play.
Schedule crowded_apron(std::uint64_t seed) {
    Random random{seed, "test"};
    Schedule schedule{.gates = numbered_gates(3)};
    schedule.gates[0].closed = {{100, 130}};
    schedule.gates[1].blocks = {2};
    schedule.gates[2].blocks = {1};
    constexpr std::array<GateIndex, 5> gates{0, 1, 2, no_gate, remote_gate};
    for (int stay = 0; stay < 10; ++stay) {
        const Flight arrival{.name = "A", .type = FlightType::arrival, .time = 5.0 * random.between(12, 36)};
        const Flight departure{
            .name = "D", .type = FlightType::departure, .time = arrival.time + random.between(1, 50)};
        const auto first = static_cast<std::uint32_t>(schedule.flights.size());
        if (random.below(2) == 0) {
            schedule.add_turnaround(arrival, departure, gates[random.below(gates.size())]);
        } else {
            schedule.add_flight(arrival, gates[random.below(gates.size())]);
            schedule.add_flight(departure, gates[random.below(gates.size())]);
        }
        schedule.transfers.push_back({2 * static_cast<std::uint32_t>(random.below(stay + 1)), first + 1, 1});
    }
    return schedule;
}

/// Answers at random, and checks that the cost so far never falls.
class Erratic : public Policy {
public:
    GateIndex choose(const Simulation& simulation, const Decision& decision) override {
        EXPECT_FALSE(airport::decision_line(simulation, decision, {}).empty());
        EXPECT_GE(simulation.cost().passenger_minutes, m_minutes - 0.1);
        m_minutes = simulation.cost().passenger_minutes;
        const auto gate = static_cast<GateIndex>(m_random.below(4));
        return gate == 3 ? remote_gate : gate;
    }
    [[nodiscard]] bool announces() const override { return true; }

private:
    Random m_random{1, "erratic"};
    Minutes m_minutes{};
};

void expect_one_aircraft_a_gate(const Schedule& schedule, const Day& day, Minutes buffer) {
    for (std::size_t one = 0; one < schedule.stays.size(); ++one) {
        const FlightState& first = day.flights[schedule.stays[one].first_flight()];
        EXPECT_EQ(first.phase, Phase::gone);
        for (std::size_t other = 0; other < one && at_terminal(first.gate); ++other) {
            const FlightState& second = day.flights[schedule.stays[other].first_flight()];
            const Minutes gap = std::max(second.gate_in - first.gate_out, first.gate_in - second.gate_out);
            EXPECT_TRUE(first.gate != second.gate || gap >= buffer - 1e-9);
            EXPECT_TRUE(std::minmax(first.gate, second.gate) != std::minmax(1U, 2U) || gap >= 0);
        }
    }
}

TEST(Airport, AnErraticPolicyBreaksNoInvariant) {
    const Field field = small_pier();
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Schedule schedule = crowded_apron(seed);
        const Conditions conditions = conditions_on(field, seed % 5 == 0 ? Model::crowd : Model::walk, seed);
        Erratic policy;
        Simulation simulation{schedule, conditions, schedule.plan(), 0, &policy};
        const Day day = simulation.finish();
        expect_one_aircraft_a_gate(schedule, day, conditions.procedures.buffer);
        double done = 0;
        for (std::uint32_t flight = 0; flight < schedule.flights.size(); ++flight) {
            for (const Passenger& passenger : simulation.passengers(flight)) {
                EXPECT_TRUE(std::isfinite(passenger.done));
                done += passenger.outcome == Passenger::Outcome::left_behind ? 0 : 1;
            }
        }
        EXPECT_EQ(day.metrics[Metric::passengers_done], done);
        EXPECT_NEAR(simulation.cost().passenger_minutes,
                    *day.metrics[Metric::passenger_time] * *day.metrics[Metric::passengers], 1e-6);
    }
}

TEST(Airport, WatchingADayDoesNotChangeIt) {
    const Field field = small_pier();
    const Schedule schedule = crowded_apron(1);
    for (const Model model : {Model::crowd, Model::walk, Model::gates}) {
        const Conditions conditions = conditions_on(field, model, 1);
        std::array<Erratic, 3> policies;
        Simulation plain{schedule, conditions, schedule.plan(), 0, &policies[0]};
        Simulation filmed{schedule, conditions, schedule.plan(), 0, &policies[1]};
        Simulation mapped{schedule, conditions, schedule.plan(), 0, &policies[2]};
        std::ostringstream frames;
        airport::write_day_frames(frames, filmed, field.layout(), 17);
        EXPECT_EQ(airport::crowding_section(mapped, &field.layout()).find("<svg") == std::string::npos,
                  model == Model::gates);
        const Metrics expected = plain.finish().metrics;
        EXPECT_EQ(filmed.finish().metrics.values, expected.values);
        EXPECT_EQ(mapped.finish().metrics.values, expected.values);
        EXPECT_THAT(airport::gantt_section(mapped), testing::HasSubstr("remote"));
    }
}

TEST(Airport, AnIntervalUsesStudentsTable) {
    Sample sample;
    for (const double value : {1, 2, 3, 4, 5}) {
        sample.add(value);
    }
    EXPECT_NEAR(sample.ci95()->high, 3 + 2.776 * std::sqrt(0.5), 1e-3);
}

TEST(Airport, AShardWithAnyByteLostMergesOrIsRefused) {
    airport::GateStudy study;
    study.format = "report";
    study.replications = 1;
    study::Record day = airport::record_day({.gates = {GateFigures{}}}, {}, all_time);
    day.replication = 1;
    const std::string shard = shard_header(study, {}, {}) + '\n' + shard_line(study, day) + "\n{\"end\":true}";
    int refusals = 0;
    for (std::size_t lost = 0; lost < shard.size(); ++lost) {
        std::ostringstream merged;
        Reporter reporter;
        const std::string message = test::error_of([&] {
            airport::GateStudy read;
            read.format = "report";
            merge_shards(merged, {{"s", std::string{shard}.erase(lost, 1)}}, read, reporter);
        });
        refusals += message.starts_with("s:") ? 1 : 0;
        EXPECT_NE(message.starts_with("s:"), !merged.str().empty()) << message;
    }
    EXPECT_GT(refusals, 200);
}

}  // namespace
}  // namespace scenario
