#pragma once

#include <scenario/crowd.hpp>
#include <scenario/geometry.hpp>
#include <scenario/schedule.hpp>
#include <scenario/statistics.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

// Simulates a day at an airport under a gate plan. All times are rounded to the millisecond, so ties are exact.

namespace scenario {

/// `crowd` moves every passenger by forces, `walk` uses distances and speeds, and `gates` has no passengers.
enum class Model : std::uint8_t { crowd, walk, gates };

[[nodiscard]] std::string_view to_string(Model model);

/// The metres walked in a terminal, by gate.
struct Walks {
    std::vector<double> from_entrance;
    std::vector<double> to_exit;
    std::function<double(GateIndex from, GateIndex to)> between;  ///< It may be called from several threads.

    [[nodiscard]] bool empty() const { return from_entrance.empty(); }
};

/// From each gate's `walk_metres`, as if all stood along one pier. Empty unless every gate has one.
[[nodiscard]] Walks listed_walks(const std::vector<Gate>& gates);

class FieldSummary;

/// Throws Error if the field lacks one of the gates, or a way to it.
[[nodiscard]] Walks measured_walks(const FieldSummary& field, const std::vector<Gate>& gates);

/// A field with its routes, and the places where people wait.
class Concourse;
[[nodiscard]] std::shared_ptr<const Concourse> make_concourse(const Field& field, const std::vector<Gate>& gates);

/// A point of a show-up curve, which is straight between its points.
struct ShowUpPoint {
    Minutes minutes{};     ///< Before the departure.
    double later_share{};  ///< Of its passengers, those who reach the entrance later than that.
};
/// From a share of 0 to a share of 1.
using ShowUp = std::vector<ShowUpPoint>;

/// Check-in desks, security lanes and passport control.
class Checkpoints;

inline constexpr Period all_time{-std::numeric_limits<Minutes>::infinity(), std::numeric_limits<Minutes>::infinity()};

/// Whether a time is in a period, whose end is not.
[[nodiscard]] constexpr bool is_during(Minutes time, const Period& period) {
    return period.start <= time && time < period.end;
}

/// All that a day depends on besides the schedule and the plan.
struct Conditions {
    Model model{Model::gates};
    std::uint64_t seed{1};
    Procedures procedures;
    DelaySamples delays;
    Walks walks;                                 ///< The walk and crowd models need it.
    std::shared_ptr<const Concourse> concourse;  ///< The floor, which the crowd model and positions() need.
    Forces forces;
    ShowUp show_up;  ///< If it is not empty, it replaces Procedures::spawn_earliest and spawn_latest.
    std::shared_ptr<const Checkpoints> checkpoints;
    std::optional<double> board_rate;   ///< Passengers a minute. Without it, boarding takes no time.
    std::optional<Minutes> gate_close;  ///< How long before it is due to leave an aircraft stops waiting for anybody.
    double growth{1};                   ///< Multiplies the passengers of every flight and transfer.
    /// The whole day runs, but its figures are of the flights that are scheduled in this period, the passengers who
    /// appear in it, and those who join a queue in it.
    Period period{all_time};
};

/// `plan` with a gate for each stay that has none: the one idle longest when it asks, if nothing is late, among those
/// that accept it and can hold it without delaying anyone. If there is none it takes the gate that costs the least
/// delay, and if no gate accepts it, the remote stand.
[[nodiscard]] Plan longest_idle_plan(const Schedule& schedule, const Procedures& procedures, Plan plan);

enum class Metric : std::uint8_t {
    total_delay,      ///< Minutes, summed over the flights. An early flight counts as 0.
    gate_wait,        ///< Minutes of waiting for a gate...
    passenger_wait,   ///< ...and for passengers.
    on_time_share,    ///< Of flights, less than 15 minutes late.
    mean_walk,        ///< Metres, over those who take no bus.
    passenger_time,   ///< The mean of a passenger's minutes on their way, plus their flight's two waits.
    passengers,       ///< A transfer passenger counts once.
    passengers_done,  ///< Those who boarded, or ended their journey at the exit.
    left_behind,      ///< The others.
    delayed_share,    ///< Of flights, late at all.
    flights_waiting,  ///< How many had a gate wait.
    remote_stays,
    gate_changes,
    extra_walk,      ///< Metres that changes of gate added, summed over the passengers who turned round.
    queue_wait,      ///< Minutes in all queues of checkpoints, as a mean over those who pass any.
    missed_flights,  ///< Passengers who miss a departure, which is why anybody is left behind.
    tows,
    bus_passengers,
    bus_time,  ///< The part of passenger_time that is spent on a bus.
};

/// As reports spell them, in the order of Metric.
inline constexpr std::array<std::string_view, 19> metric_names{
    "total_delay",     "gate_wait",    "passenger_wait",  "on_time_share", "mean_walk",
    "passenger_time",  "passengers",   "passengers_done", "left_behind",   "delayed_share",
    "flights_waiting", "remote_stays", "gate_changes",    "extra_walk",    "queue_wait",
    "missed_flights",  "tows",         "bus_passengers",  "bus_time"};

/// A mean over nobody is absent.
struct Metrics {
    std::array<std::optional<double>, metric_names.size()> values;

    std::optional<double>& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
    std::optional<double> operator[](Metric metric) const { return values[static_cast<std::size_t>(metric)]; }
};

/// For a paired comparison of two plans on one day.
[[nodiscard]] Metrics operator-(const Metrics& plan, const Metrics& other);

/// The metrics of many days, or their differences.
class MetricSamples {
public:
    void add(const Metrics& day);
    const Sample& operator[](Metric metric) const { return m_samples[static_cast<std::size_t>(metric)]; }

private:
    std::array<Sample, metric_names.size()> m_samples;
};

/// `holding` is waiting for a gate.
enum class Phase : std::uint8_t { scheduled, holding, at_gate, gone };

/// What became of a flight. Until it has gone, the times are the earliest that are still possible.
struct FlightState {
    Phase phase{};
    GateIndex gate{};
    GateIndex planned_gate{};
    int passengers{};
    Minutes request{};  ///< When its aircraft asks for the gate.
    Minutes gate_in{};
    Minutes gate_out{};
    Minutes total_delay{};  ///< An arrival's gate-in, or a departure's gate-out, minus its scheduled time.
    Minutes gate_wait{};    ///< For the departure of a turnaround, as much of the wait as it did not make up.
    Minutes passenger_wait{};
};

struct GateState {
    std::optional<std::uint32_t> occupant;  ///< An index into Schedule::stays.
    std::size_t queue{};                    ///< How many aircraft wait for it.
};

/// One gate's day.
struct GateFigures {
    double stays{};
    Minutes occupied{};
    double utilisation{};  ///< `occupied` as a share of the time from the day's first gate-in to its last gate-out.
    Minutes gate_wait{};
    Minutes passenger_wait{};
    double passengers{};
};

/// Those who join a checkpoint's queue in some period.
struct QueueFigures {
    Minutes from{};
    double passengers{};
    double server_hours{};
    Minutes total_wait{};
    Minutes p95_wait{};
    double max_queue{};  ///< The most who wait at once, without those who are being served.
};

struct CheckpointFigures {
    QueueFigures day;
    std::vector<QueueFigures> half_hours;  ///< From the first to the last in which anybody joins any queue.
};

/// A checkpoint at one moment.
struct QueueState {
    std::size_t waiting{};
    int servers{};
    Minutes wait{};  ///< Until the last in the queue has their turn, or else until a server opens.
};

struct Day {
    Metrics metrics;
    std::vector<FlightState> flights;  ///< In the order of the schedule, whatever the period.
    std::vector<GateFigures> gates;
    std::uint64_t agent_steps{};  ///< The crowd model's work.
    std::vector<CheckpointFigures> checkpoints;
};

/// Those who wait at a checkpoint or a gate in one half hour.
struct Occupancy {
    double people{};  ///< The mean over the time.
    /// At a checkpoint, the 95th percentile of those who join; if nobody does, the wait of the last in the queue. At a
    /// gate, how late the flights of those who wait there leave, as a mean.
    Minutes wait{};
    double weight{};  ///< For a mean of such waits: those who join, or else `people`.
};

struct Passenger {
    enum class Outcome : std::uint8_t { boarded, exited, left_behind };

    std::optional<std::uint32_t> connection;  ///< The departure of a transfer passenger.
    Minutes spawn{};                          ///< When they appear at the entrance, or get off.
    double speed{};                           ///< Metres a second, when nobody is in the way.
    double metres{};
    Minutes walk_time{};  ///< Walking, held up in a crowd, or on the bus.
    Minutes done{};       ///< When they board, or else reach the exit or the empty gate.
    Outcome outcome{};
    Minutes queue_wait{};  ///< These two are at checkpoints, and not in `walk_time`.
    Minutes service_time{};
};

/// Where a passenger is at one moment.
struct PassengerPosition {
    enum class Activity : std::uint8_t { to_gate, waiting, to_exit, queueing };

    std::uint64_t id{};      ///< Unique in the day.
    std::uint32_t flight{};  ///< The one that they are bound for, or else have left.
    Point metres;
    Activity activity{};
    LevelIndex level{};
};

/// What a day has cost up to a moment, waits and walks in progress included.
struct Cost {
    Minutes total_delay{};  ///< Of the flights that have asked for their gates.
    Minutes gate_wait{};
    Minutes passenger_wait{};
    Minutes passenger_minutes{};  ///< At the end of the day, passenger_time times the passengers.
    std::size_t gate_changes{};
};

/// A moment at which a stay's gate may change.
struct Decision {
    enum class Reason : std::uint8_t {
        announce,  ///< Its departing passengers are about to appear.
        request,   ///< It asks for its gate.
        freed,     ///< It is first in a queue, and another gate that it could take has come free.
    };

    Reason reason{};
    std::uint32_t stay{};
    GateIndex gate{};  ///< The one it has now.
};

class Simulation;

/// Changes gates during the day. It is not asked about pinned stays.
class Policy {
public:
    virtual ~Policy() = default;

    /// A gate that accepts the stay, or remote_gate. The aircraft waits if that gate is not free.
    [[nodiscard]] virtual GateIndex choose(const Simulation& simulation, const Decision& decision) = 0;
    [[nodiscard]] virtual bool announces() const { return false; }
};

/// Keeps a gate that is free, and otherwise takes the nearest one that is: by walking distance where that is known,
/// and else by place in the list of gates. It has no state, so threads may share it.
class NearestFree : public Policy {
public:
    [[nodiscard]] GateIndex choose(const Simulation& simulation, const Decision& decision) override;
};

/// One day in progress. Every draw is keyed by seed, day, flight and passenger, so all plans and models meet the same
/// delays and the same people. The schedule, the conditions and the policy must outlive it; simulations on several
/// threads may share the first two.
class Simulation {
public:
    /// Stays without a gate get one as in longest_idle_plan(), but by the times at which they ask on this day.
    /// Days count from 0. It does not check that the plan's gates accept their stays.
    Simulation(const Schedule& schedule, const Conditions& conditions, Plan plan, std::uint64_t day,
               Policy* policy = nullptr);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Stopping on the way changes no result. Throws Error if a crowd is stuck for good.
    void run_until(Minutes time);
    /// Runs until the last aircraft and passenger have gone.
    [[nodiscard]] Day finish();

    [[nodiscard]] const Schedule& schedule() const;
    [[nodiscard]] const Conditions& conditions() const;
    [[nodiscard]] Minutes now() const;
    [[nodiscard]] FlightState flight(std::uint32_t index) const;
    [[nodiscard]] GateState gate(GateIndex gate) const;
    /// Whether the stay could take the gate at this moment.
    [[nodiscard]] bool is_free(GateIndex gate, std::uint32_t stay) const;
    /// When the stay could take the gate, if the aircraft at it and queueing for it leave when they are due.
    [[nodiscard]] Minutes expected_gate_in(GateIndex gate, std::uint32_t stay) const;
    [[nodiscard]] Cost cost() const;
    /// Several times quicker, since a stay's passengers count only once all have gone. It ends at the same value.
    [[nodiscard]] Cost settled_cost() const;

    /// The stays in view: from the earliest show-up before their first flight until they and their passengers
    /// have gone.
    [[nodiscard]] const std::vector<std::uint32_t>& open_stays() const;
    /// When the next stay comes into view. Absent if all have.
    [[nodiscard]] std::optional<Minutes> next_opening() const;
    /// Everyone on the floor. Empty without a concourse.
    [[nodiscard]] std::vector<PassengerPosition> positions() const;
    /// By checkpoint.
    [[nodiscard]] std::vector<QueueState> queues() const;

    /// After finish(): those who got off this arrival, or came in by the entrance for this departure.
    [[nodiscard]] std::vector<Passenger> passengers(std::uint32_t flight) const;
    /// After finish(): for each half hour of the clock in `span`, each checkpoint and then each gate. The span's start
    /// must be finite. The list ends with the last half hour in which anybody waits, or once it has more than `most`
    /// entries.
    [[nodiscard]] std::vector<Occupancy> occupancy(Period span, std::size_t most) const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

}  // namespace scenario
