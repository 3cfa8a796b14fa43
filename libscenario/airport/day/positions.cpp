#include "libscenario/airport/day/positions.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "libscenario/airport/day/boarding.hpp"
#include "libscenario/airport/day/concourse.hpp"

namespace scenario::airport {
namespace {

using Activity = PassengerPosition::Activity;

class Onlooker {
public:
    Onlooker(const DayState& day, PassengerMovement& movement)
        : m_day{day}, m_concourse{*day.conditions.concourse}, m_movement{movement}, m_boarding{day, movement} {}

    [[nodiscard]] std::optional<Sighting> sight(Ticket ticket, const Passage& passage,
                                                std::optional<std::uint32_t> departure) {
        if (passage.at_checkpoints) {
            return m_movement.sight(ticket, passage);
        }
        if (passage.spawn > m_day.now || passage.by_bus()) {
            return std::nullopt;
        }
        if (passage.end <= m_day.now) {
            return departure ? at_gate(ticket, passage, *departure) : std::nullopt;
        }
        std::optional<Sighting> walker = m_movement.sight(ticket, passage);
        // A walk is measured to the gate, but nobody enters a jet bridge before their turn.
        if (walker && departure && m_concourse.is_in_bridge(passage.to, *walker) &&
            (m_day.conditions.board_rate || opens(*departure) > m_day.now)) {
            walker->metres = m_concourse.door(passage.to);
        }
        return walker;
    }

private:
    [[nodiscard]] Minutes opens(std::uint32_t departure) const {
        return m_day.boarding_opens(m_day.schedule.flights[departure].stay);
    }

    /// On the way to a seat, in it, on the way back, or in the line.
    [[nodiscard]] std::optional<Sighting> at_gate(Ticket ticket, const Passage& passage, std::uint32_t departure) {
        const Boarding::Turn turn = m_boarding.turn(ticket, passage, departure);
        if (turn.done <= m_day.now || (turn.done == never && opens(departure) <= m_day.now)) {
            return std::nullopt;
        }
        const double metres_a_minute = 60 * passage.speed;
        double strolled = (m_day.now - passage.end) * metres_a_minute;
        if (const auto rate = m_day.conditions.board_rate; rate && turn.done != never) {
            const journey::Line& line = m_concourse.waiting_area(passage.to).boarding_line;
            const Minutes called =
                std::max(opens(departure), turn.done - static_cast<double>(line.spots.size()) / *rate);
            if (opens(departure) <= m_day.now && turn.place < line.spots.size()) {
                return Sighting{line.spot(turn.place), line.level, Activity::queueing};
            }
            strolled = std::min(strolled, line.reach(line.spots.size()) / 2 + (called - m_day.now) * metres_a_minute);
        }
        const Seat& seat = m_movement.lounge().seat(ticket, passage.to, m_day.now);
        const Point metres = m_concourse.point_towards_seat(passage.to, seat, std::max(0.0, strolled));
        return Sighting{metres, m_concourse.level(passage.to),
                        strolled >= seat.metres ? std::optional{Activity::waiting} : std::nullopt};
    }

    const DayState& m_day;
    const Concourse& m_concourse;
    PassengerMovement& m_movement;
    Boarding m_boarding;
};

/// The passengers of these stays who have appeared.
void add_passages(const std::vector<std::uint32_t>& stays, const DayState& day, const PassengerMovement& movement,
                  std::vector<std::pair<Ticket, Passage>>& passages) {
    for (const std::uint32_t stay : stays) {
        for (const auto flight : {day.schedule.stays[stay].arrival, day.schedule.stays[stay].departure}) {
            if (!flight || (day.is_arrival(*flight) && day.stays[stay].phase < Phase::at_gate)) {
                continue;
            }
            for (Ticket ticket{*flight, 0}; ticket.number < day.manifest.tickets(*flight); ++ticket.number) {
                const Passage passage = movement.passage(ticket);
                const bool has_left = passage.end <= day.now && !day.bound_for(ticket);
                if (passage.at_checkpoints || (passage.spawn <= day.now && !has_left)) {
                    passages.emplace_back(ticket, passage);
                }
            }
        }
    }
}

}  // namespace

std::vector<PassengerPosition> positions_of(OpenStays& stays, const DayState& day, PassengerMovement& movement) {
    std::vector<std::pair<Ticket, Passage>> passages;
    add_passages(stays.list(), day, movement, passages);
    const std::size_t in_view = passages.size();
    add_passages(stays.take_closed(), day, movement, passages);
    movement.lounge().seat_newcomers(passages);
    passages.resize(in_view);

    Onlooker onlooker{day, movement};
    std::vector<PassengerPosition> positions;
    for (const auto& [ticket, passage] : passages) {
        const auto departure = day.bound_for(ticket);
        if (const auto seen = onlooker.sight(ticket, passage, departure)) {
            positions.push_back({day.manifest.id(ticket), departure.value_or(ticket.flight), seen->metres,
                                 seen->activity.value_or(departure ? Activity::to_gate : Activity::to_exit),
                                 seen->level});
        }
    }
    return positions;
}

}  // namespace scenario::airport
