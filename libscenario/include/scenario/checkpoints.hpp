#pragma once

#include <scenario/airport.hpp>
#include <scenario/diagnostic.hpp>
#include <scenario/roster.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Check-in desks, security lanes and passport control, and how many must be open. checkpoints(5) has the method.

namespace scenario::airport {

/// Who passes a checkpoint. A transfer passenger passes only those of `transfer`.
enum class Flow : std::uint8_t { departure, arrival, transfer };

/// A row of desks or lanes with one queue.
struct Checkpoint {
    static constexpr std::size_t most = 1000;
    static constexpr std::size_t most_stages = 8;  ///< Of one flow.
    static constexpr int most_servers = 10'000;

    /// `gate` may be the remote stand, which has no checkpoints of its own.
    [[nodiscard]] bool accepts_gate(GateIndex gate) const { return gates.empty() || !at_terminal(gate) || gates[gate]; }
    [[nodiscard]] bool accepts_flight(std::uint32_t flight) const { return flights.empty() || flights[flight]; }

    std::string name;
    std::string stage;
    Flow flow{};
    journey::Roster roster;
    journey::Seconds service{};  ///< The mean of a gamma distribution...
    double cv{0.5};              ///< ...and its standard deviation over that mean.
    double share{1};             ///< Of the passengers that it accepts, who need its stage and may use it.
    std::string goal;
    std::vector<bool> flights;  ///< Which it accepts. Empty for all.
    std::vector<bool> gates;
    Location where;
    std::optional<int> max_servers;  ///< How many exist.
    std::optional<double> area;      ///< The square metres that its queue may take.
};

/// Makes each roster repeat after the least number of whole days that holds the changes of all.
void repeat_rosters(std::vector<Checkpoint>& checkpoints);

/// Gives `roster` the servers of `shifts` while those last, and keeps it otherwise. The shifts are in order and apart,
/// and come again after each `period`, unless that is 0. The result is meant for the schedule's own days.
[[nodiscard]] journey::Roster with_shifts(const journey::Roster& roster,
                                          const std::vector<journey::Roster::Shift>& shifts, journey::Seconds period,
                                          const Schedule& schedule);

/// The longest times within `span`, in seconds, in which the number of servers stays the same.
[[nodiscard]] std::vector<journey::Roster::Shift> shifts_during(const journey::Roster& roster, Period span);

/// Sets Conditions::checkpoints, and makes Conditions::walks go by way of them. Set the walks and any concourse first.
void add_checkpoints(Conditions& conditions, std::vector<Checkpoint> checkpoints, const Schedule& schedule,
                     const FieldSummary* field);

/// Adds a rule: no flight may use a gate at which it would skip a stage that it passes at its given gate. One without
/// a gate needs the stages that single it out by the schedule's columns.
void keep_to_stages(Schedule& schedule, const Checkpoints& checkpoints);

/// Those that add_checkpoints() gave the conditions, with the rosters of any size_roster().
[[nodiscard]] const std::vector<Checkpoint>& checkpoints_of(const Conditions& conditions);

/// At every checkpoint and in every half hour, this percentile of the waits is below the limit.
struct WaitTarget {
    double percent{};
    Minutes limit{};
    /// The percentile is of all days together. Otherwise it is a mean over the days, weighted by their passengers.
    bool pooled{true};
};

/// How a roster does on days that it was not sized on.
struct RosterCheck {
    std::size_t days{};
    double share_in_time{1};   ///< Of all waits, those under the limit.
    std::size_t half_hours{};  ///< Those in which anybody joined a queue, counted for each checkpoint...
    std::size_t misses{};      ///< ...and those of them that miss the target.
    Minutes worst_wait{};      ///< The highest of their percentiles.
};

/// Its figures are of the half hours that Conditions::period touches.
struct Sizing {
    /// A half hour in which the servers that exist cannot meet the target.
    struct Unmet {
        std::string checkpoint;
        Minutes from{};
        Minutes wait{};  ///< The target's percentile.
    };
    /// A checkpoint with no `max_servers` that needs more servers than it was given.
    struct Excess {
        std::string checkpoint;
        int needed{};
        int given{};
    };

    WaitTarget target;
    std::size_t days{};
    double server_hours{};
    RosterCheck fresh;
    std::vector<Unmet> unmet;  ///< By checkpoint, and then by time.
    std::vector<Excess> excess;
};

/// Absent for a day that has the first day's schedule.
using LaterSchedule = std::function<std::optional<Schedule>(std::size_t day)>;

/// Gives the checkpoints of `conditions` a roster by the half hour that meets the target on the first days, and
/// misses it with one server fewer anywhere. Those are `days` days, or 30 if that is more and fits in memory. It uses
/// the walk model, and the schedule's own plan. It keeps to each `max_servers`. Where that puts the target out of
/// reach, all servers are open, and the wait is at most a tenth of the limit longer than with every checkpoint fully
/// open.
[[nodiscard]] Sizing size_roster(Conditions& conditions, const Schedule& schedule, const LaterSchedule& later,
                                 std::size_t days, WaitTarget target, Reporter& reporter);

}  // namespace scenario::airport
