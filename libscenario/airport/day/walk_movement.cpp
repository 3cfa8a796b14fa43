#include <algorithm>
#include <vector>

#include "libscenario/airport/day/concourse.hpp"
#include "libscenario/airport/day/movement.hpp"
#include "libscenario/pedestrian/journey/distance_mover.hpp"

namespace scenario::airport {
namespace {

/// Only the way through checkpoints is followed in time. The rest of a journey follows from its ticket and its
/// departure's changes of gate.
class WalkMovement : public PassengerMovement {
public:
    explicit WalkMovement(const DayState& day)
        : PassengerMovement{day},
          m_mover{[&day](GoalIndex from, GoalIndex to) { return day.conditions.checkpoints->metres(from, to); }} {
        if (m_screening) {
            for (std::uint32_t flight = 0; flight < day.schedule.flights.size(); ++flight) {
                if (!day.is_arrival(flight)) {
                    expect(flight, [&](const journey::Call& call) { m_starts.push_back(call); });
                }
            }
            journey::sort_calls(m_starts);
            m_journeys = journey::Journeys{*this, m_mover, m_starts};
            m_journeys->set_stations(m_screening->routes().stations(), *m_screening);
        }
    }

    void disembark(std::uint32_t arrival) override {
        expect(arrival, [&](const journey::Call& call) { m_journeys->call(call); });
    }

    void redirect(std::uint32_t departure) override {
        m_changes.resize(m_day.schedule.flights.size());
        m_changes[departure].push_back({m_day.now, m_day.stay_of(departure).gate});
    }

    [[nodiscard]] Passage passage(Ticket ticket) const override {
        const bool screened = is_screened(ticket.flight);
        const bool through = screened && m_screening->is_through(agent(ticket));
        const Manifest::Traits traits = through ? m_screening->traits(agent(ticket)) : m_day.manifest.traits(ticket);
        Passage passage{.spawn = m_day.spawn(ticket, traits), .speed = traits.speed};
        if (m_day.is_arrival(ticket.flight)) {
            passage.origin = passage.from = m_day.stay_of(ticket.flight).gate;
        }
        passage.leg_start = passage.spawn;
        const auto departure = m_day.bound_for(ticket);
        passage.to = departure ? m_day.stay_of(*departure).planned_gate : hall;
        if (screened) {
            m_screening->add_to(passage, agent(ticket));
            if (!through) {
                return passage;
            }
        }
        set_off(passage);
        if (departure && !m_changes.empty()) {
            const Minutes start = passage.leg_start;
            for (const Change& change : m_changes[*departure]) {
                follow(passage, start, change);
            }
        }
        return passage;
    }

    [[nodiscard]] std::optional<Sighting> sight(Ticket ticket, const Passage& passage) const override {
        if (passage.at_checkpoints) {
            return m_screening->sight(agent(ticket), std::nullopt);
        }
        const double share_left = metres_left(passage, m_day.now) / m_day.metres(passage.from, passage.to);
        const PlaceGoals& places = m_day.places();
        return m_day.conditions.concourse->point_on_route(places.start(passage.from, passage.to),
                                                          places.end(passage.to), 1 - share_left);
    }

private:
    struct Change {
        Minutes time{};
        GateIndex gate{};
    };

    template <typename Take>
    void expect(std::uint32_t flight, const Take& take) {
        const int tickets = is_screened(flight) ? m_day.manifest.tickets(flight) : 0;
        for (Ticket ticket{flight, 0}; ticket.number < tickets; ++ticket.number) {
            take(m_screening->expect(ticket, m_day.manifest.traits(ticket)));
            unsettle(ticket);
        }
    }

    journey::Stage next(const journey::Progress& progress) override {
        // People start in an order that is unrelated to their place in memory.
        if (constexpr std::size_t ahead = 8;
            m_started + ahead < m_starts.size() && m_starts[m_started].person == progress.person) {
            m_screening->prefetch(m_starts[m_started++ + ahead].person);
        }
        if (const auto queue = m_screening->next(progress)) {
            return *queue;
        }
        settle(m_screening->ticket(progress.person));
        return journey::Wait{};
    }

    static double metres_left(const Passage& passage, Minutes now) {
        return passage.by_bus() ? 0 : std::max(0.0, passage.end - now) * 60 * passage.speed;
    }

    static void walk(Passage& passage, double metres) {
        passage.metres += metres;
        passage.end = passage.leg_start + metres / (passage.speed * 60);
    }

    /// Takes the whole way from `from` to `to`.
    void set_off(Passage& passage) const {
        if (passage.by_bus()) {
            passage.end = passage.leg_start + passage.bus_time(m_day.procedures);
        } else {
            walk(passage, m_day.metres(passage.from, passage.to));
        }
    }

    /// `start` is when they set off for their gate.
    void follow(Passage& passage, Minutes start, const Change& change) const {
        if (change.time <= start) {
            passage.to = change.gate;
            passage.metres = passage.screened ? passage.screened->metres : 0;
            set_off(passage);
            return;
        }
        const Place old_gate = passage.to;
        const double left = metres_left(passage, change.time);
        passage.metres -= left;
        passage.turn(change.time, change.gate);
        if (passage.by_bus() || old_gate == remote_gate) {
            set_off(passage);
            return;
        }
        // Piers branch like a tree. Before the fork of the two ways nothing is lost; past it, one walks back to it.
        const double covered = m_day.metres(passage.from, old_gate) - left;
        const double onwards = m_day.metres(passage.from, change.gate) - covered;
        const double back = m_day.metres(old_gate, change.gate) - left;
        if (back > onwards) {
            passage.from = old_gate;
        }
        walk(passage, std::max({0.0, onwards, back}));
    }

    journey::DistanceMover m_mover;
    std::vector<journey::Call> m_starts;
    std::size_t m_started{};
    std::vector<std::vector<Change>> m_changes;  ///< By flight; empty until the first change.
};

}  // namespace

std::unique_ptr<PassengerMovement> make_walk_movement(const DayState& day) {
    return std::make_unique<WalkMovement>(day);
}

}  // namespace scenario::airport
