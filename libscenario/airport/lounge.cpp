#include "libscenario/airport/lounge.hpp"

#include <algorithm>

#include "libscenario/airport/concourse.hpp"

namespace scenario::airport {

Point Lounge::take_seat(Ticket ticket, GateIndex gate, Minutes time) {
    const std::vector<Point>& seats = m_day.conditions.concourse->seats(gate);
    std::vector<std::uint32_t>& users = m_last_users[gate];
    const auto vacated = [&](std::uint32_t stay) {
        return m_day.stays[stay].gate != gate || m_day.boarding_opens(stay) <= time;
    };
    const auto seat = static_cast<std::size_t>(std::ranges::find_if(users, vacated) - users.begin());
    if (seat == seats.size()) {
        return seats[m_day.manifest.id(ticket) % seats.size()];
    }
    users.resize(std::max(users.size(), seat + 1));
    users[seat] = m_day.schedule.flights[m_day.bound_for(ticket).value()].stay;
    return seats[seat];
}

Point Lounge::seat(Ticket ticket, GateIndex gate, Minutes time) {
    Seated& seated = m_seated[m_day.manifest.id(ticket)];
    if (seated.gate != gate) {
        seated = {gate, take_seat(ticket, gate, time)};
    }
    return seated.seat;
}

Point Lounge::position(Ticket ticket, const Passage& passage) {
    const double strolled = (m_day.now - passage.end) * 60 * passage.speed;
    return m_day.conditions.concourse->point_towards_seat(passage.to, seat(ticket, passage.to, m_day.now), strolled);
}

}  // namespace scenario::airport
