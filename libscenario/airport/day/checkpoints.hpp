#pragma once

#include <scenario/airport.hpp>
#include <scenario/checkpoints.hpp>
#include <scenario/field.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "libscenario/airport/day/places.hpp"
#include "libscenario/pedestrian/journey/journeys.hpp"
#include "libscenario/pedestrian/journey/lines.hpp"
#include "libscenario/pedestrian/journey/servers.hpp"

namespace scenario {
/// A terminal's checkpoints, in their stages and on their floor.
class Checkpoints {
public:
    using Index = journey::QueueIndex;
    struct Stage {
        std::uint64_t key{};  ///< For random draws, which depend on its name alone.
        std::vector<Index> members;
    };

    /// `conditions` gives the direct walks and any floor. `field` may be null. Throws Error, at the row, for a goal
    /// that the field lacks or that cannot be reached.
    Checkpoints(std::vector<airport::Checkpoint> checkpoints, const Schedule& schedule, const Conditions& conditions,
                const FieldSummary* field);

    [[nodiscard]] const std::vector<Stage>& stages(airport::Flow flow) const {
        return m_stages[static_cast<std::size_t>(flow)];
    }
    /// Its place among the stages of its flow.
    [[nodiscard]] std::size_t stage_of(Index checkpoint) const { return m_stage_of[checkpoint]; }
    [[nodiscard]] airport::Place place(Index checkpoint) const { return m_gate_count + checkpoint; }
    [[nodiscard]] bool is_checkpoint(airport::Place place) const { return at_terminal(place) && place >= m_gate_count; }
    [[nodiscard]] GoalIndex goal(Index checkpoint) const { return m_places.goals[place(checkpoint)]; }
    [[nodiscard]] const airport::PlaceGoals& places() const { return m_places; }
    /// Empty without a floor.
    [[nodiscard]] const std::vector<journey::Line>& lines() const { return m_lines; }

    [[nodiscard]] double metres(GoalIndex from, GoalIndex to) const;
    /// The walks of someone who passes no checkpoint.
    [[nodiscard]] const Walks& direct_walks() const { return m_direct; }
    /// For each checkpoint of a flow, the shortest way on to `to` through the later stages. It is `never` for those
    /// that are not `usable`. An absent end is a bus stop, to which nobody walks. It gives the whole way from `from`.
    double shortest_ways(airport::Flow flow, std::optional<GoalIndex> from, std::optional<GoalIndex> to,
                         const std::function<bool(Index)>& usable, std::vector<double>& onward) const;
    /// The mean of that way, over who needs which stage, for the passengers of a flight, or else of any flight.
    [[nodiscard]] double mean_way(airport::Flow flow, airport::Place from, airport::Place to,
                                  std::optional<std::uint32_t> flight) const;

    /// Throws Error, at its first row, for a stage in which no server ever opens.
    void check_open() const;

    /// The rosters may be changed.
    std::vector<airport::Checkpoint> list;

private:
    [[nodiscard]] GoalIndex find_goal(const airport::Checkpoint& checkpoint) const;
    void lay_out(const Field& field);

    std::optional<FieldSummary> m_field;
    Walks m_direct;
    GateIndex m_gate_count;
    airport::PlaceGoals m_places;
    std::array<std::vector<Stage>, 3> m_stages;
    std::vector<std::size_t> m_stage_of;
    std::vector<journey::Line> m_lines;
};

namespace airport {

/// The mean metres between a terminal gate and the door for a flight's passengers, by way of the checkpoints that
/// accept it. Conditions::walks has the mean of this over all flights.
[[nodiscard]] double flight_walk(const Conditions& conditions, const Schedule& schedule, std::uint32_t flight,
                                 GateIndex gate);

/// The walks of someone who passes no checkpoint.
[[nodiscard]] inline const Walks& direct_walks(const Conditions& conditions) {
    return conditions.checkpoints ? conditions.checkpoints->direct_walks() : conditions.walks;
}

}  // namespace airport
}  // namespace scenario
