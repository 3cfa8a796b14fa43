#include "libscenario/pedestrian/journey/servers.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace scenario::journey {

bool Roster::ever_opens() const {
    return changes.empty() ? servers > 0
                           : std::ranges::any_of(changes, [](const Change& change) { return change.servers > 0; });
}

Roster::Shift Roster::at(Seconds time) const {
    if (changes.empty() || !ever_opens()) {
        return {-never, never, changes.empty() ? servers : 0};
    }
    const Seconds first = changes.front().from;
    Shift shift{-never, first, servers};
    Seconds offset = 0;
    std::size_t next = 0;
    const auto move_on = [&] {
        if (++next == changes.size()) {
            next = 0;
            offset += period;
        }
        shift.until = changes[next].from + offset;
    };
    if (time >= first) {
        offset = std::floor((time - first) / period) * period;
        const auto later =
            std::ranges::upper_bound(changes.begin() + 1, changes.end(), time - offset, {}, &Change::from);
        next = static_cast<std::size_t>(later - changes.begin()) - 1;
        shift = {changes[next].from + offset, never, changes[next].servers};
        move_on();
    }
    while (shift.servers == 0 && changes[next].servers == 0) {
        move_on();
    }
    return shift;
}

Seconds Roster::server_time(Seconds from, Seconds until) const {
    Seconds sum = 0;
    while (from < until) {
        const Shift shift = at(from);
        sum += shift.servers * (std::min(shift.until, until) - from);
        from = shift.until;
    }
    return sum;
}

void Servers::look_at(Seconds time) {
    if (time < m_shift.from || time >= m_shift.until) {
        m_shift = m_roster->at(time);
        m_looked_ahead = std::max(m_looked_ahead, m_shift.servers == 0 ? m_shift.until : time);
    }
}

Seconds Servers::end_that_leaves(std::size_t busy) const {
    if (m_ends.size() == busy + 1) {
        return m_ends.front();
    }
    std::vector<Seconds> ends = m_ends;  // Only just after servers have closed.
    std::ranges::nth_element(ends, ends.begin() + static_cast<std::ptrdiff_t>(busy), std::greater{});
    return ends[busy];
}

Seconds Servers::next_start(Seconds time) {
    time = std::max(time, m_booked_until);
    while (time != never) {
        look_at(time);
        if (const auto open = static_cast<std::size_t>(m_shift.servers); open > 0) {
            const Seconds vacancy = m_ends.size() < open ? time : std::max(time, end_that_leaves(open - 1));
            if (vacancy < m_shift.until) {
                return vacancy;
            }
        }
        time = m_shift.until;
    }
    return never;
}

bool Servers::closes_after(Seconds time) const {
    while (time < m_shift.from) {
        const Roster::Shift shift = m_roster->at(time);
        if (shift.servers == 0) {
            return true;
        }
        time = shift.until;
    }
    return false;
}

void Servers::occupy(Seconds start, Seconds end) {
    while (!m_ends.empty() && m_ends.front() <= start) {
        std::ranges::pop_heap(m_ends, std::greater{});
        m_ends.pop_back();
    }
    m_ends.push_back(end);
    std::ranges::push_heap(m_ends, std::greater{});
    m_booked_until = start;
}

}  // namespace scenario::journey
