#include <algorithm>
#include <vector>

#include "libscenario/airport/concourse.hpp"
#include "libscenario/airport/lounge.hpp"
#include "libscenario/airport/movement.hpp"

namespace scenario {
namespace {

/// Nobody is stored or stepped: a journey follows from its ticket and its departure's changes of gate.
class WalkMovement : public PassengerMovement {
public:
    explicit WalkMovement(const DayState& day) : m_day{day}, m_walks{day.conditions.walks}, m_lounge{day} {}

    void redirect(std::uint32_t departure) override {
        m_changes.resize(m_day.schedule.flights.size());
        m_changes[departure].push_back({m_day.now, m_day.stay_of(departure).gate});
    }

    [[nodiscard]] Journey journey(Ticket ticket) const override {
        const Roster::Traits traits = m_day.roster.traits(ticket);
        Journey journey{.speed = traits.speed};
        if (m_day.is_arrival(ticket.flight)) {
            journey.spawn = m_day.stay_of(ticket.flight).gate_in + traits.offset;
            journey.origin = journey.from = m_day.stay_of(ticket.flight).gate;
        } else {
            journey.spawn = m_day.schedule.flights[ticket.flight].time + traits.offset;
        }
        journey.leg_start = journey.spawn;
        const auto departure = m_day.bound_for(ticket);
        journey.to = departure ? m_day.stay_of(*departure).planned_gate : hall;
        set_off(journey);
        if (departure && !m_changes.empty()) {
            for (const Change& change : m_changes[*departure]) {
                follow(journey, change);
            }
        }
        return journey;
    }

    [[nodiscard]] Minutes last_at_gate(std::uint32_t departure) const override {
        Minutes last = -never;
        m_day.for_each_expected(departure, [&](Ticket ticket) { last = std::max(last, journey(ticket).end); });
        return last;
    }

    [[nodiscard]] std::optional<Point> position(Ticket ticket, const Journey& journey) override {
        if (m_day.now >= journey.end) {
            return m_lounge.position(ticket, journey);
        }
        const double share_left = metres_left(journey, m_day.now) / metres_between(m_walks, journey.from, journey.to);
        return m_day.conditions.concourse->point_on_route(journey.from, journey.to, 1 - share_left);
    }

private:
    struct Change {
        Minutes time{};
        GateIndex gate{};
    };

    static double metres_left(const Journey& journey, Minutes now) {
        return journey.by_bus() ? 0 : std::max(0.0, journey.end - now) * 60 * journey.speed;
    }

    static void walk(Journey& journey, double metres) {
        journey.metres += metres;
        journey.end = journey.leg_start + metres / (journey.speed * 60);
    }

    /// Takes the whole way from `from` to `to`.
    void set_off(Journey& journey) const {
        if (journey.by_bus()) {
            journey.end = journey.leg_start + journey.bus_time(m_day.procedures);
        } else {
            walk(journey, metres_between(m_walks, journey.from, journey.to));
        }
    }

    void follow(Journey& journey, const Change& change) const {
        if (change.time <= journey.spawn) {
            journey.to = change.gate;
            journey.metres = 0;
            set_off(journey);
            return;
        }
        const Place old_gate = journey.to;
        const double left = metres_left(journey, change.time);
        journey.metres -= left;
        journey.turn(change.time, change.gate);
        if (journey.by_bus() || old_gate == remote_gate) {
            set_off(journey);
            return;
        }
        // Piers branch like a tree. Before the fork of the two ways nothing is lost; past it, one walks back to it.
        const double covered = metres_between(m_walks, journey.from, old_gate) - left;
        const double onwards = metres_between(m_walks, journey.from, change.gate) - covered;
        const double back = metres_between(m_walks, old_gate, change.gate) - left;
        if (back > onwards) {
            journey.from = old_gate;
        }
        walk(journey, std::max({0.0, onwards, back}));
    }

    const DayState& m_day;
    const Walks& m_walks;
    std::vector<std::vector<Change>> m_changes;  ///< By flight; empty until the first change.
    Lounge m_lounge;
};

}  // namespace

std::unique_ptr<PassengerMovement> make_walk_movement(const DayState& day) {
    return std::make_unique<WalkMovement>(day);
}

}  // namespace scenario
