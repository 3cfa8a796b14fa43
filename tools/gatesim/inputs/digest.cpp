#include "libscenario/base/study/digest.hpp"

#include <array>
#include <bit>

#include "tools/gatesim/inputs/inputs.hpp"

namespace scenario::gatesim {
namespace {

class InputDigest : public study::DigestOf<InputDigest> {
public:
    InputDigest() = default;

    /// Adds nothing if all are empty, so that a study that uses none of them has the digest that release 0.1.0 gave it.
    template <typename... Values>
    void add_any(const Values&... values) {
        const auto is_given = [](const auto& value) {
            if constexpr (requires { value.empty(); }) {
                return !value.empty();
            } else {
                return value.has_value();
            }
        };
        if ((is_given(values) || ...)) {
            add(values...);
        }
    }

    void add_parts(const Period& period) { add(period.start, period.end); }
    void add_parts(const Point& point) { add(point.x, point.y); }
    void add_parts(const Goal& goal) { add(goal.name, goal.areas); }
    void add_parts(const PassengerRange& range) { add(range.min, range.max); }
    void add_parts(const Transfer& transfer) { add(transfer.arrival, transfer.departure, transfer.passengers); }
    void add_parts(const Stay& stay) {
        add(stay.gate, stay.pinned, stay.kind);
        add_any(stay.other_part);
    }
    void add_parts(const StayKind& kind) { add(kind.accepted); }
    void add_parts(const Gate& gate) {
        add(gate.name, gate.closed, gate.blocks);
        add_any(gate.recurring, gate.entrance);
    }
    void add_parts(const ShowUpPoint& point) { add(point.minutes, point.later_share); }
    void add_parts(const journey::Roster::Change& change) { add(change.from, change.servers); }
    void add_parts(const airport::Checkpoint& given) {
        add(given.name, given.stage, given.flow, given.roster.servers, given.roster.changes, given.service, given.cv,
            given.share, given.goal, given.flights, given.gates);
    }
    void add_parts(const RandomDay& day) { add(day.flights, day.length, day.passengers); }
    void add_parts(const DelaySamples& delays) { add(delays.arrivals, delays.departures, delays.linked_departures); }
    void add_parts(const Flight& flight) {
        add(flight.name, to_string(flight.type), flight.time, flight.passengers, flight.delay, flight.stay);
    }
    void add_parts(const Schedule& schedule) {
        add(schedule.flights, schedule.stays, schedule.gates, schedule.kinds, schedule.transfers);
    }
    void add_parts(const Procedures& given) {
        add(given.deboard_start, given.deboard_length, given.deboard_end, given.departure_stay, given.spawn_earliest,
            given.spawn_latest, given.min_turn, given.buffer, given.remote_time, given.max_hold, given.passengers);
    }
    void add_parts(const Forces& forces) {
        for (const double constant : std::bit_cast<std::array<double, sizeof(Forces) / sizeof(double)>>(forces)) {
            add(constant);
        }
    }
    void add_parts(const FieldSummary& field) {
        const FieldOptions& built = field.options();
        add(built.cell_metres, static_cast<int>(built.cost), built.clearance_metres, built.body_metres, field.goals(),
            field.layout().contour);
        for (const Polygon* obstacle : obstacles(field.layout())) {
            add(*obstacle);
        }
    }
};

}  // namespace

std::uint64_t digest_inputs(const Options& options, const Inputs& inputs) {
    const Conditions& conditions = inputs.conditions;
    InputDigest digest;
    digest.add(inputs.field, inputs.schedule, inputs.random_day, inputs.compared, conditions.procedures,
               conditions.delays, conditions.walks.from_entrance, conditions.walks.to_exit, conditions.forces,
               options.compare_policy, options.announce);
    digest.add_any(conditions.show_up, conditions.board_rate, conditions.gate_close,
                   conditions.checkpoints ? conditions.checkpoints->list : std::vector<airport::Checkpoint>{},
                   inputs.schedule.tows() > 0 ? std::optional{conditions.procedures.tow_time} : std::nullopt);
    const std::size_t gates = options.tool.given("distances") ? inputs.schedule.gates.size() : 0;
    for (GateIndex from = 0; from < gates; ++from) {
        for (GateIndex to = 0; to < gates; ++to) {
            digest.add(conditions.walks.between(from, to));
        }
    }
    return digest.value();
}

}  // namespace scenario::gatesim
