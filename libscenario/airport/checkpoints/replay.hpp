#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/airport/day/checkpoint_ways.hpp"
#include "libscenario/pedestrian/journey/distance_mover.hpp"

namespace scenario::airport {

/// The checkpoints of one day without its aircraft, which keep the times that they had when it was made. It can go back
/// to a saved moment and run on under other rosters.
class Replay : private journey::Itinerary, private journey::Service {
public:
    struct Moment {
        journey::DistanceMover mover;
        journey::Journeys journeys;
    };

    /// `own` replaces `schedule` if there is one. The conditions are the walk model's, and must outlive this.
    Replay(const Schedule& schedule, std::optional<Schedule> own, const Conditions& conditions, std::uint64_t day);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;

    [[nodiscard]] std::size_t passengers() const { return m_starts.size(); }
    [[nodiscard]] journey::Seconds first_start() const { return m_starts.empty() ? never : m_starts.front().time; }
    [[nodiscard]] bool is_over() const { return m_journeys.next_call() == never && m_mover.idle(); }
    [[nodiscard]] Moment save() const { return {m_mover, m_journeys}; }
    void restore(const Moment& moment);
    /// Nothing so far depends on the changes of a queue's roster after this time.
    [[nodiscard]] journey::Seconds looked_ahead(std::size_t queue) const {
        return m_journeys.stations()[queue].servers.looked_ahead();
    }

    /// Runs up to, but without, `time`.
    void run_to(journey::Seconds time);
    /// The minutes that those wait who joined a queue in that run.
    [[nodiscard]] std::vector<Minutes>& waits(std::size_t queue) { return m_waits[queue]; }

private:
    /// Its alignment keeps it in one cache line.
    struct alignas(32) Person {
        Ticket ticket;
        double speed{};
        journey::QueueIndex served_at{journey::no_queue};
        journey::Seconds service{};  ///< There. It is kept, since every trial would draw the same.
    };

    void prefetch_until(journey::Seconds time) const;
    [[nodiscard]] journey::Stage next(const journey::Progress& progress) override;
    [[nodiscard]] journey::Seconds duration(const journey::Call& joins, journey::Seconds start) override;

    std::optional<Schedule> m_own;
    DayState m_day;
    CheckpointWays m_routes;
    std::vector<Person> m_people;
    std::vector<journey::Call> m_starts;
    journey::DistanceMover m_mover;
    journey::Journeys m_journeys;
    std::vector<std::vector<Minutes>> m_waits;
};

}  // namespace scenario::airport
