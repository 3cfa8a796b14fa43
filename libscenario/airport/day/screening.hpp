#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/airport/day/checkpoint_ways.hpp"
#include "libscenario/airport/day/passage.hpp"
#include "libscenario/pedestrian/journey/journeys.hpp"

namespace scenario::airport {

/// Takes passengers through the checkpoints, under either mover, and records what happens to them there.
/// A person's number is their Manifest::id().
class Screening : public journey::Service {
public:
    struct Visit {
        journey::Seconds joined{};
        journey::Seconds start{};
    };

    /// Throws Error if there are too many passengers.
    explicit Screening(const DayState& day);

    [[nodiscard]] const CheckpointWays& routes() const { return m_routes; }
    /// For each passenger of a flight to which the routes apply. It gives their first call.
    [[nodiscard]] journey::Call expect(Ticket ticket, const Manifest::Traits& traits);
    /// Absent when they have passed their last checkpoint, or need none.
    [[nodiscard]] std::optional<journey::Queue> next(const journey::Call& call);

    void prefetch(AgentId person) const {
        __builtin_prefetch(&m_people[person]);
        __builtin_prefetch(&m_people[person].through);
    }
    [[nodiscard]] Ticket ticket(AgentId person) const { return m_people[person].ticket; }
    /// For someone whom it expects. It saves drawing them again.
    [[nodiscard]] const Manifest::Traits& traits(AgentId person) const { return m_people[person].traits; }
    /// Whether next() has come to an end for them.
    [[nodiscard]] bool is_through(AgentId person) const { return m_people[person].through; }
    /// Adds what has happened to them at checkpoints. Once they are through, their leg starts from the last one.
    void add_to(Passage& passage, AgentId person) const;

    /// For someone between their first choice and their last service. `in_crowd` is the position of one who walks
    /// under forces. Absent while there is no room for them.
    [[nodiscard]] std::optional<Sighting> sight(AgentId person, std::optional<Sighting> in_crowd) const;

    /// In the order of joining.
    [[nodiscard]] const std::vector<Visit>& visits(journey::QueueIndex queue) const { return m_visits[queue]; }
    [[nodiscard]] QueueState state(journey::QueueIndex queue) const;

private:
    struct Person {
        Ticket ticket;
        Manifest::Traits traits;
        journey::Seconds
            time{};  ///< When they reach their queue, or once they have joined it, when their service ends.
        float metres{};
        float waited{};
        float served{};
        std::uint32_t mark{};  ///< The goal that they walk from, or once they have joined, their place in visits().
        journey::QueueIndex queue{journey::no_queue};
        bool joined{};
        bool through{};
    };

    void chooses(const journey::Call& call, const journey::Queue::Option& option) override;
    void reaches(const journey::Progress& progress) override;
    [[nodiscard]] journey::Seconds duration(const journey::Call& joins, journey::Seconds start) override;
    /// How many have had their turn by now.
    [[nodiscard]] std::size_t started(journey::QueueIndex queue) const;

    const DayState& m_day;
    const Checkpoints& m_checkpoints;
    CheckpointWays m_routes;
    std::vector<Person> m_people;
    std::vector<std::optional<Point>> m_left_crowd_at;  ///< By person, in the crowd model.
    std::vector<std::vector<Visit>> m_visits;
};

}  // namespace scenario::airport
