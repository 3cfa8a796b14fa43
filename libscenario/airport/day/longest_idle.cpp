#include <algorithm>
#include <set>
#include <utility>

#include "libscenario/airport/day/timetable.hpp"

namespace scenario {
namespace airport {
namespace {

/// Books stays in the order of their requests.
class IdleGates {
public:
    IdleGates(const Schedule& schedule, const Timetable& timetable, Minutes buffer, const Plan& plan)
        : m_schedule{schedule}, m_timetable{timetable}, m_buffer{buffer}, m_gates(schedule.gates.size()) {
        for (GateIndex gate = 0; gate < m_gates.size(); ++gate) {
            m_by_idleness.emplace(-never, gate);
        }
        for (auto stay = timetable.order().rbegin(); stay != timetable.order().rend(); ++stay) {
            if (at_terminal(plan[*stay])) {
                m_gates[plan[*stay]].promised.push_back(timetable.request(*stay));
            }
        }
    }

    [[nodiscard]] GateIndex best_for(std::uint32_t stay) const {
        const Minutes request = m_timetable.request(stay);
        GateIndex best = remote_gate;
        Minutes least_delay = never;
        for (const auto& [freed, gate] : m_by_idleness) {
            if (least_delay <= std::max(0.0, snap(freed + m_buffer) - request)) {
                break;
            }
            if (m_schedule.accepts(gate, m_schedule.stays[stay])) {
                const Period held = earliest_period(gate, stay);
                if (const Minutes delay = held.start - request + delay_to_others(gate, held); delay < least_delay) {
                    least_delay = delay;
                    best = gate;
                }
            }
        }
        return best;
    }

    void keep_promise(GateIndex gate) { m_gates[gate].promised.pop_back(); }

    void book(GateIndex gate, std::uint32_t stay) {
        auto entry = m_by_idleness.extract({m_gates[gate].freed, gate});
        entry.value().first = m_gates[gate].freed = earliest_period(gate, stay).end;
        m_by_idleness.insert(std::move(entry));
    }

private:
    struct Bookings {
        Minutes freed{-never};
        std::vector<Minutes> promised;  ///< The requests to come from stays that have this gate, the next one last.
    };

    [[nodiscard]] Period earliest_period(GateIndex gate, std::uint32_t stay) const {
        Minutes start = std::max(m_timetable.request(stay), snap(m_gates[gate].freed + m_buffer));
        for (const GateIndex neighbour : m_schedule.gates[gate].blocks) {
            start = std::max(start, m_gates[neighbour].freed);
        }
        return m_timetable.open_period(m_schedule.gates[gate], stay, start);
    }

    [[nodiscard]] Minutes delay_to_others(GateIndex gate, const Period& held) const {
        const auto overrun = [&](GateIndex other, Minutes until) {
            const auto& promised = m_gates[other].promised;
            return promised.empty() ? 0 : std::max(0.0, until - promised.back());
        };
        Minutes delay = overrun(gate, snap(held.end + m_buffer));
        for (const GateIndex neighbour : m_schedule.gates[gate].blocks) {
            delay += overrun(neighbour, held.end);
        }
        return delay;
    }

    const Schedule& m_schedule;
    const Timetable& m_timetable;
    Minutes m_buffer;
    std::vector<Bookings> m_gates;
    std::set<std::pair<Minutes, GateIndex>> m_by_idleness;
};

}  // namespace

Plan fill_longest_idle(const Schedule& schedule, const Timetable& timetable, Minutes buffer, Plan plan) {
    if (std::ranges::find(plan, no_gate) == plan.end()) {
        return plan;
    }
    IdleGates gates{schedule, timetable, buffer, plan};
    for (const std::uint32_t stay : timetable.order()) {
        if (at_terminal(plan[stay])) {
            gates.keep_promise(plan[stay]);
        } else if (plan[stay] == no_gate) {
            plan[stay] = gates.best_for(stay);
        }
        if (at_terminal(plan[stay])) {
            gates.book(plan[stay], stay);
        }
    }
    return plan;
}

}  // namespace airport

Plan longest_idle_plan(const Schedule& schedule, const Procedures& procedures, Plan plan) {
    const airport::Timetable punctual{schedule, procedures, std::vector<Minutes>(schedule.flights.size())};
    return airport::fill_longest_idle(schedule, punctual, procedures.buffer, std::move(plan));
}

}  // namespace scenario
