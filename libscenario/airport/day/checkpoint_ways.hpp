#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/airport/day/checkpoints.hpp"
#include "libscenario/airport/day/day_state.hpp"
#include "libscenario/pedestrian/journey/journeys.hpp"

namespace scenario::airport {

/// Which checkpoints a passenger may go to next, and how long they take there. It keeps nothing about anybody.
class CheckpointWays {
public:
    /// Both must outlive it.
    CheckpointWays(const DayState& day, const Checkpoints& checkpoints)
        : m_day{day}, m_checkpoints{checkpoints}, m_ways(day.schedule.flights.size()) {}

    [[nodiscard]] std::vector<journey::Station> stations() const;
    /// Whether any of a flight's passengers may have a checkpoint to pass.
    [[nodiscard]] bool applies(std::uint32_t flight) const;
    /// When a passenger of such a flight first looks for one: as they appear, or get off the bus.
    [[nodiscard]] journey::Seconds start(Ticket ticket, const Manifest::Traits& traits) const;

    /// The stage that begins with a call. It lasts until the next call. Throws Error if no server
    /// that the passenger may use ever opens.
    [[nodiscard]] std::optional<journey::Queue> next(Ticket ticket, double speed, const journey::Call& call);
    [[nodiscard]] journey::Seconds service(Ticket ticket, journey::QueueIndex checkpoint) const;

private:
    /// The ways on from each checkpoint, for those of a flight who go between the same two places.
    struct Ways {
        Place from{};
        Place to{};
        std::vector<double> onward;
    };

    [[nodiscard]] const std::vector<double>& onward(std::uint32_t flight, Flow flow, Place from, Place to);

    const DayState& m_day;
    const Checkpoints& m_checkpoints;
    std::vector<Ways> m_ways;  ///< By flight.
    std::vector<journey::Queue::Option> m_options;
};

}  // namespace scenario::airport
