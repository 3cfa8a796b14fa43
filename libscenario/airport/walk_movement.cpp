#include <algorithm>
#include <vector>

#include "libscenario/airport/concourse.hpp"
#include "libscenario/airport/lounge.hpp"
#include "libscenario/airport/movement.hpp"

namespace scenario::airport {
namespace {

/// Nobody is stored or stepped: a journey follows from its ticket and its departure's changes of gate.
class WalkMovement : public PassengerMovement {
public:
    explicit WalkMovement(const DayState& day) : m_day{day}, m_walks{day.conditions.walks}, m_lounge{day} {}

    void redirect(std::uint32_t departure) override {
        m_changes.resize(m_day.schedule.flights.size());
        m_changes[departure].push_back({m_day.now, m_day.stay_of(departure).gate});
    }

    [[nodiscard]] Passage passage(Ticket ticket) const override {
        const Manifest::Traits traits = m_day.manifest.traits(ticket);
        Passage passage{.speed = traits.speed};
        if (m_day.is_arrival(ticket.flight)) {
            passage.spawn = m_day.stay_of(ticket.flight).gate_in + traits.offset;
            passage.origin = passage.from = m_day.stay_of(ticket.flight).gate;
        } else {
            passage.spawn = m_day.schedule.flights[ticket.flight].time + traits.offset;
        }
        passage.leg_start = passage.spawn;
        const auto departure = m_day.bound_for(ticket);
        passage.to = departure ? m_day.stay_of(*departure).planned_gate : hall;
        set_off(passage);
        if (departure && !m_changes.empty()) {
            for (const Change& change : m_changes[*departure]) {
                follow(passage, change);
            }
        }
        return passage;
    }

    [[nodiscard]] Minutes last_at_gate(std::uint32_t departure) const override {
        Minutes last = -never;
        m_day.for_each_expected(departure, [&](Ticket ticket) { last = std::max(last, passage(ticket).end); });
        return last;
    }

    [[nodiscard]] std::optional<Point> position(Ticket ticket, const Passage& passage) override {
        if (m_day.now >= passage.end) {
            return m_lounge.position(ticket, passage);
        }
        const double share_left = metres_left(passage, m_day.now) / metres_between(m_walks, passage.from, passage.to);
        return m_day.conditions.concourse->point_on_route(passage.from, passage.to, 1 - share_left);
    }

private:
    struct Change {
        Minutes time{};
        GateIndex gate{};
    };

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
            walk(passage, metres_between(m_walks, passage.from, passage.to));
        }
    }

    void follow(Passage& passage, const Change& change) const {
        if (change.time <= passage.spawn) {
            passage.to = change.gate;
            passage.metres = 0;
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
        const double covered = metres_between(m_walks, passage.from, old_gate) - left;
        const double onwards = metres_between(m_walks, passage.from, change.gate) - covered;
        const double back = metres_between(m_walks, old_gate, change.gate) - left;
        if (back > onwards) {
            passage.from = old_gate;
        }
        walk(passage, std::max({0.0, onwards, back}));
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

}  // namespace scenario::airport
