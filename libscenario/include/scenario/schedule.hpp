#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/random.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// A duration, or a time counted from the first day's midnight.
using Minutes = double;

inline constexpr Minutes minutes_per_day = 1440;

/// From `start` up to, but without, `end`.
struct Period {
    Minutes start{};
    Minutes end{};

    [[nodiscard]] bool overlaps(const Period& other) const { return start < other.end && other.start < end; }
};

/// An index into Schedule::gates, or one of the two values below.
using GateIndex = std::uint32_t;
inline constexpr GateIndex no_gate = std::numeric_limits<GateIndex>::max();
/// A stand without limit, served by bus.
inline constexpr GateIndex remote_gate = no_gate - 1;

[[nodiscard]] constexpr bool at_terminal(GateIndex gate) {
    return gate < remote_gate;
}

/// A gate for each stay, in the order of Schedule::stays.
using Plan = std::vector<GateIndex>;

enum class FlightType : std::uint8_t { arrival, departure };

/// `arrival` or `departure`.
[[nodiscard]] std::string_view to_string(FlightType type);

struct Flight {
    std::string name;
    FlightType type{};
    Minutes time{};
    std::optional<int> passengers;  ///< Transfer passengers included. When absent, they are drawn.
    std::optional<Minutes> delay;   ///< Lateness from outside, which may be negative.
    std::string from;
    std::string to;
    std::uint32_t stay{};  ///< An index into Schedule::stays.
    std::size_t line{};    ///< In Schedule::file.
    std::string airline;
    char size{};                       ///< ICAO's code letter of its aircraft, from A to F, or 0 if that is not known.
    bool borrows_gate{};               ///< The user gave it no gate, so it has that of its turnaround's other flight.
    std::vector<std::string> aliases;  ///< The names of its codeshares and its turnaround.
};

/// One aircraft's use of one gate: an arrival, a departure, or a turnaround with both.
struct Stay {
    std::optional<std::uint32_t> arrival;  ///< An index into Schedule::flights.
    std::optional<std::uint32_t> departure;
    GateIndex gate{no_gate};  ///< The user's own plan.
    bool pinned{};            ///< No optimiser or policy may change `gate`.
    std::uint32_t kind{};     ///< An index into Schedule::kinds.
    /// Where tows split a turnaround into an arrival and a departure: the index of the other of the two stays.
    std::optional<std::uint32_t> other_part;
    /// Where the user's plan has a turnaround leave from another gate than `gate`, with no tow to split it.
    GateIndex departure_gate{no_gate};

    [[nodiscard]] bool turnaround() const { return arrival && departure; }
    [[nodiscard]] std::uint32_t first_flight() const { return arrival ? *arrival : departure.value_or(0); }
};

struct Gate {
    std::string name;
    std::optional<double> walk_metres;  ///< To the entrance or the exit, for users with no layout.
    std::vector<Period> closed;         ///< In order and apart. No aircraft may stand here then.
    /// The gates that must be empty while this one is held, with no buffer. Each of them lists this one too.
    std::vector<GateIndex> blocks;
    /// Closed periods that come again every 24 hours, for ever. In order, and all start within 24 hours.
    std::vector<Period> recurring;
    bool manual{};         ///< For pinned stays only. Schedule::accepts() has this rule in it.
    std::string entrance;  ///< The goal at which its departing passengers come in. Empty for the usual one.
    std::string pier;      ///< Gates with the same value are on one pier.
};

/// What the gates make of all the stays that have the same size, sector, airline and so on.
struct StayKind {
    std::vector<bool> accepted;  ///< By gate. Empty if every gate accepts them.
    /// For messages: each trait, such as "size 'W'", with the gates that accept it.
    struct Trait {
        std::string description;
        std::vector<bool> accepted;
        bool gives_way{};  ///< A plan may break this rule to keep a stay from the remote stand.
    };
    std::vector<Trait> traits;
};

/// Passengers who leave an arrival and walk to a departure. They count among the passengers of both.
struct Transfer {
    std::uint32_t arrival{};  ///< An index into Schedule::flights.
    std::uint32_t departure{};
    int passengers{};
};

/// Flights, the gates that they may use, and the user's own plan.
struct Schedule {
    std::string file;
    std::optional<std::int32_t> first_day;  ///< Days since 1970-01-01, if the file has dates.
    std::vector<Flight> flights;            ///< In the order of the file.
    std::vector<Stay> stays;                ///< In the order in which the file first mentions each.
    std::vector<Gate> gates;
    std::vector<StayKind> kinds{StayKind{}};
    std::vector<Transfer> transfers;
    std::optional<double> remote_walk_metres;  ///< The walk that a remote stand is as bad as, if the user says.
    /// What the user has given rules about. Rules about the rest may be inferred from the plan.
    struct {
        bool sizes{};
        bool airlines{};
        bool origins{};
    } stated;

    /// Adds a flight with a stay of its own, and gives the index of the stay.
    std::uint32_t add_flight(Flight flight, GateIndex gate = no_gate);
    /// Adds two flights that share a stay, and gives its index.
    std::uint32_t add_turnaround(Flight arrival, Flight departure, GateIndex gate = no_gate);

    [[nodiscard]] Plan plan() const;
    /// Two for each turnaround that is split: to a parking stand, and back.
    [[nodiscard]] std::size_t tows() const;
    [[nodiscard]] Location location(const Flight& flight) const { return {file, flight.line}; }
    /// `remote` for remote_gate, and empty for no_gate.
    [[nodiscard]] std::string_view gate_name(GateIndex gate) const;

    /// By size, sector, airline and so on, whatever the time. The remote stand accepts all.
    [[nodiscard]] bool accepts(GateIndex gate, const Stay& stay) const {
        const std::vector<bool>& accepted = kinds[stay.kind].accepted;
        return !at_terminal(gate) || accepted.empty() || accepted[gate];
    }
    /// The traits of the stay that a gate does not accept, such as "size 'W'". Empty if it accepts the stay.
    [[nodiscard]] std::string refusal(GateIndex gate, const Stay& stay) const;
};

/// Finds gates by name: as spelt, or else in a spelling that is nearly alike, such as `a 01` for `A1`.
class GateFinder {
public:
    explicit GateFinder(const std::vector<Gate>& gates);

    /// remote_gate for `remote`, and absent for an unknown name.
    [[nodiscard]] std::optional<GateIndex> find(std::string_view name) const;
    /// The same, but throws Error for an unknown name.
    [[nodiscard]] GateIndex require(std::string_view name, const Location& where) const;

private:
    using Entries = std::vector<std::pair<std::string, GateIndex>>;
    std::vector<std::string> m_names;
    Entries m_exact;
    Entries m_loose;
    Entries m_alike;
};

/// The gates 1 to `count`.
[[nodiscard]] std::vector<Gate> numbered_gates(std::size_t count);

struct PassengerRange {
    int min{30};
    int max{70};
};

/// How arrivals and departures are handled. The defaults are the paper's, where it has one.
struct Procedures {
    Minutes deboard_start{5};    ///< From gate-in until the first passenger may get off.
    Minutes deboard_length{15};  ///< Passengers get off at uniform random times within this.
    Minutes deboard_end{5};      ///< From then until the gate is freed.
    Minutes departure_stay{30};  ///< A departure asks for its gate this long ahead, and holds it at least this long.
    Minutes spawn_earliest{60};  ///< Departing passengers appear between this long before their flight...
    Minutes spawn_latest{20};    ///< ...and this long before, by the Beta(2, 2) distribution.
    Minutes min_turn{25};        ///< A turnaround's least stay, unless its scheduled stay is shorter.
    Minutes buffer{0};           ///< A gate stays empty this long between two stays.
    Minutes remote_time{20};     ///< The bus ride that replaces the walk to or from a remote stand.
    std::optional<Minutes> max_hold;  ///< The longest that a plane waits for late passengers.
    PassengerRange passengers;        ///< For flights that do not say.
    Minutes tow_time{15};             ///< From a gate to a parking stand, or back.

    [[nodiscard]] Minutes arrival_stay() const { return deboard_start + deboard_length + deboard_end; }
};

/// When a stay holds its gate if nothing is late, without the buffer.
[[nodiscard]] Period planned_period(const Schedule& schedule, const Stay& stay, const Procedures& procedures);

/// The least time for which a stay holds its gate, however late it comes. `planned` is its planned_period().
[[nodiscard]] Minutes shortest_stay(const Stay& stay, const Period& planned, const Procedures& procedures);

/// The gate's first closure, recurring or not, that overlaps `period` by more than rounding.
[[nodiscard]] std::optional<Period> next_closure(const Gate& gate, const Period& period);
/// All of them, in order. `period` must have an end.
[[nodiscard]] std::vector<Period> closures_during(const Gate& gate, Period period);
/// The longest stay that fits between the gate's recurring closures: infinite if it has none.
[[nodiscard]] Minutes longest_opening(const Gate& gate);
/// As next_closure(), but among Gate::closed alone. Null if there is none.
[[nodiscard]] const Period* closure_during(const Gate& gate, const Period& period);

/// Splits each turnaround of more than `longest` into an arrival and a departure, each a stay of its own at the same
/// gate. Between them the aircraft is towed to a parking stand and back. `may_tow`, if given, chooses among them.
void split_long_stays(Schedule& schedule, Minutes longest, const std::function<bool(const Stay&)>& may_tow = {});

/// The longest turnaround that leaves no time on a parking stand between its two gates and its two tows.
[[nodiscard]] Minutes least_towed_stay(const Procedures& procedures);

/// When the aircraft of a split turnaround is on its parking stand if nothing is late. `part` is either of its stays.
[[nodiscard]] Period parked_period(const Schedule& schedule, const Stay& part, const Procedures& procedures);

/// Outside delays to draw from.
struct DelaySamples {
    std::vector<Minutes> arrivals;
    std::vector<Minutes> departures;
    /// For the departures of turnarounds: without the part that a late aircraft caused, which a simulation makes
    /// itself. When empty, `departures` serves.
    std::vector<Minutes> linked_departures;

    [[nodiscard]] bool empty() const { return arrivals.empty() && departures.empty(); }
    [[nodiscard]] const std::vector<Minutes>& of(const Schedule& schedule, const Flight& flight) const;
};

/// A flight's outside delay on one day: a draw from the samples of its type if there are any, or else its own, or 0.
[[nodiscard]] Minutes outside_delay(const Schedule& schedule, const Flight& flight, const DelaySamples& samples,
                                    Random random);

/// The paper's random day.
struct RandomDay {
    static constexpr Minutes first_time = 45;

    int flights{100};  ///< This many arrivals, and as many departures.
    Minutes length{minutes_per_day};
    PassengerRange passengers;
};

/// Flights at uniform random whole seconds between first_time and `length`, in time order, at random gates.
/// Times and passengers do not depend on the gates. Throws Error if there are no gates but manual ones.
[[nodiscard]] Schedule random_schedule(const RandomDay& day, std::vector<Gate> gates, std::uint64_t seed);

/// `H:MM`, or `H:MM:SS` where the seconds are not 0. Hours may pass 23, and an earlier day's time has a minus sign.
[[nodiscard]] std::string clock_time(Minutes time);

}  // namespace scenario
