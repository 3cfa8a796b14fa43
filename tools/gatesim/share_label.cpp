#include "tools/gatesim/share_label.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <filesystem>

namespace scenario::gatesim {
namespace {

class Digest {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", Random{m_state}()); }

private:
    void add_one(double value) { m_state = m_state.fork(std::bit_cast<std::uint64_t>(value)); }
    void add_one(std::string_view text) { m_state = m_state.fork(text); }
    void add_one(const Period& period) { add(period.start, period.end); }
    void add_one(const Point& point) { add(point.x, point.y); }
    void add_one(const Goal& goal) { add(goal.name, goal.areas); }
    void add_one(const PassengerRange& range) { add(range.min, range.max); }
    void add_one(const Transfer& transfer) { add(transfer.arrival, transfer.departure, transfer.passengers); }
    void add_one(const Stay& stay) { add(stay.gate, stay.pinned, stay.kind); }
    void add_one(const StayKind& kind) { add(kind.accepted); }
    void add_one(const Gate& gate) { add(gate.name, gate.closed, gate.blocks); }
    void add_one(const RandomDay& day) { add(day.flights, day.length, day.passengers); }
    void add_one(const DelaySamples& delays) { add(delays.arrivals, delays.departures, delays.linked_departures); }
    void add_one(const Flight& flight) {
        add(flight.name, to_string(flight.type), flight.time, flight.passengers, flight.delay, flight.stay);
    }
    void add_one(const Schedule& schedule) {
        add(schedule.flights, schedule.stays, schedule.gates, schedule.kinds, schedule.transfers);
    }
    void add_one(const Procedures& given) {
        add(given.deboard_start, given.deboard_length, given.deboard_end, given.departure_stay, given.spawn_earliest,
            given.spawn_latest, given.min_turn, given.buffer, given.remote_time, given.max_hold, given.passengers);
    }
    void add_one(const Forces& forces) {
        for (const double constant : std::bit_cast<std::array<double, sizeof(Forces) / sizeof(double)>>(forces)) {
            add_one(constant);
        }
    }
    void add_one(const FieldSummary& field) {
        const FieldOptions& built = field.options();
        add(built.cell_metres, static_cast<int>(built.cost), built.clearance_metres, built.body_metres, field.goals(),
            field.layout().contour);
        for (const Polygon* obstacle : obstacles(field.layout())) {
            add(*obstacle);
        }
    }

    template <typename Value>
    void add_one(const std::optional<Value>& value) {
        value ? add(1, *value) : add(0);
    }

    template <typename Value>
    void add_one(const std::vector<Value>& values) {
        add(static_cast<double>(values.size()));
        for (const Value& value : values) {
            add_one(value);
        }
    }

    Random m_state{0, "digest"};
};

/// The version, and where the system tells a program its own file, a digest of that.
std::string build_name() {
    constexpr const char* own_file = "/proc/self/exe";
    if (!std::filesystem::exists(own_file)) {
        return std::string{cli::version()};
    }
    return fmt::format("{} {:016x}", cli::version(), std::hash<std::string>{}(read_source(own_file).bytes));
}

}  // namespace

ShareLabel label_share(const Options& options, const Inputs& inputs) {
    const Conditions& conditions = inputs.conditions;
    Digest digest;
    digest.add(inputs.field, inputs.schedule, inputs.random_day, inputs.compared, conditions.procedures,
               conditions.delays, conditions.walks.from_entrance, conditions.walks.to_exit, conditions.forces,
               options.compare_policy, options.announce);
    return {options.shard.value(), digest.text(), build_name()};
}

}  // namespace scenario::gatesim
