#include <scenario/formats/checkpoints.hpp>
#include <scenario/formats/schedule.hpp>

#include "formats/airport/checkpoints/standards.hpp"
#include "formats/airport/day/distances.hpp"
#include "formats/airport/day/protocol.hpp"
#include "formats/airport/day/study.hpp"
#include "formats/io/table/table.hpp"
#include "formats/report/study/replications.hpp"
#include "formats/report/study/shards.hpp"
#include "tests/fuzz/targets/readers.hpp"

namespace scenario::fuzz {
namespace {

void use_schedule(const ScheduleReader& reader, const Schedule& day) {
    for (const Stay& stay : day.stays) {
        static_cast<void>(clock_time(planned_period(day, stay, {}).start));
        for (GateIndex gate = 0; gate < day.gates.size(); ++gate) {
            static_cast<void>(day.refusal(gate, stay));
        }
    }
    static_cast<void>(written([&](std::ostream& out) {
        reader.write_back(out, day, day.plan());
        write_schedule(out, day);
    }));
}

}  // namespace

void table(const Source& input) {
    const Table read{input, {"name", "x", "y"}};
    const std::size_t x = read.require({"x"});
    for (std::size_t row = 0; row < read.rows(); ++row) {
        static_cast<void>(read.location(row));
        static_cast<void>(read.text(row, read.find({"name"})));
        static_cast<void>(read.number(row, x));
        static_cast<void>(read.number(row, read.find({"y"})));
    }
    read.report(silence());
}

/// The parts are a schedule, a gate table and transfers. The last two may be empty.
void schedule(const Source& input) {
    const auto files = parts_of(input, 3);
    // The length of the input turns the options on and off.
    const ScheduleDialect options{.codeshares = Codeshares::merge, .tow_any = true};
    ScheduleReader reader{input.bytes.size() % 2 == 0 ? ScheduleDialect{} : options, silence()};
    Schedule day = reader.read(files[0], {.table = files[1].bytes.empty() ? std::nullopt : std::optional{files[1]}});
    if (!files[2].bytes.empty()) {
        reader.read_transfers(files[2], day);
    }
    use_schedule(reader, day);
}

void distances(const Source& input) {
    const Walks walks = read_distances({input, distance_headings()}, numbered_gates(3), {}, silence());
    for (GateIndex pair = 0; pair < 9; ++pair) {
        static_cast<void>(walks.between(pair / 3, pair % 3));
    }
}

void on_time(const Source& input) {
    ScheduleReader reader{{.airport = "JFK"}, silence()};
    use_schedule(reader, reader.read(input, {.count = 3}));
    static_cast<void>(reader.read_delays(input));
}

/// The parts are checkpoints, a roster, a show-up curve, a second roster and standards. All but the first may be empty.
void checkpoint_tables(const Source& input) {
    const auto files = parts_of(input, 5);
    ScheduleReader reader{{}, silence()};
    const Schedule day = reader.read({"day",
                                      "flight,type,time,gate,passengers,airline\n"
                                      "A,arrival,2025-07-28 8:00,A1,5,X\nD,departure,2025-07-28 9:00,B1,5,Y\n"});
    Conditions conditions{.model = Model::walk};
    conditions.walks = {{1, 2}, {1, 2}, [](GateIndex, GateIndex) { return 1.0; }};
    auto list = airport::read_checkpoints(files[0], day, reader, silence()).checkpoints;
    for (const Source& roster : {files[1], files[3]}) {
        if (!roster.bytes.empty()) {
            airport::read_roster(roster, day, list, silence());
        }
    }
    if (!files[4].bytes.empty()) {
        static_cast<void>(airport::read_standards(files[4], list, silence()));
    }
    if (!files[2].bytes.empty()) {
        conditions.show_up = airport::read_show_up(files[2], silence());
    }
    airport::add_checkpoints(conditions, list, day, nullptr);
    static_cast<void>(Simulation{day, conditions, day.plan(), 0}.finish());
}

void shares(const Source& input) {
    static_cast<void>(written([&](std::ostream& out) {
        airport::GateStudy study;
        study::merge_shards(out, {input}, study, silence());
    }));
}

void baseline(const Source& input) {
    airport::GateStudy study;
    study.seed = 1;
    study.replications = 2;
    study::read_baseline(input, study, silence());
}

/// The parts are a policy's answer and a line for --score, either of which may be empty.
void policy(const Source& input) {
    static const Schedule day = [] {
        Schedule made{.gates = numbered_gates(3)};
        made.add_flight({.name = "A", .time = 60});
        made.add_turnaround({.name = "B", .time = 90}, {.name = "C", .type = FlightType::departure, .time = 150});
        return made;
    }();
    const GateFinder gates{day.gates};
    const auto lines = parts_of(input, 2);
    if (!lines[0].bytes.empty()) {
        static_cast<void>(
            day.gate_name(airport::read_answer(lines[0].bytes, gates, {input.name, 1}).value_or(no_gate)));
    }
    if (!lines[1].bytes.empty()) {
        for (const GateIndex gate : airport::read_plan_line(lines[1].bytes, day, gates, {input.name, 2})) {
            static_cast<void>(day.gate_name(gate));
        }
    }
}

}  // namespace scenario::fuzz
