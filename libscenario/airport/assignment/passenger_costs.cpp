#include "libscenario/airport/assignment/passenger_costs.hpp"

#include <scenario/crowd.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "libscenario/airport/day/checkpoints.hpp"

namespace scenario::assignment {
namespace {

/// Turns a bus ride into metres of walking.
constexpr double usual_metres_per_minute = adult_speed * 60;

class PassengerCosts {
public:
    PassengerCosts(Problem& problem, const Schedule& schedule, const Conditions& conditions)
        : m_problem{problem},
          m_schedule{schedule},
          m_conditions{conditions},
          m_procedures{conditions.procedures},
          m_changing(schedule.flights.size()),
          m_delays{schedule, conditions.delays} {
        for (const Transfer& transfer : schedule.transfers) {
            m_changing[transfer.arrival] += transfer.passengers;
            m_changing[transfer.departure] += transfer.passengers;
        }
    }

    void add_metres() {
        add_walks(1, m_schedule.remote_walk_metres.value_or(m_procedures.remote_time * usual_metres_per_minute),
                  [](const Transfer& transfer) { return transfer.passengers; });
    }

    void add_minutes() {
        const std::vector<double> none(m_problem.gates);
        const BoardingHolds holds{m_procedures, m_conditions.show_up,
                                  has_walks() ? m_conditions.walks.from_entrance : none};
        add_walks(holds.pace(), m_procedures.remote_time,
                  [&](const Transfer& transfer) { return transfer.passengers + kept_by(transfer, holds.pace()); });
        if (planes_wait()) {
            add_holds(holds);
        }
        add_gate_waits();
    }

private:
    [[nodiscard]] bool has_walks() const { return !m_conditions.walks.empty(); }
    [[nodiscard]] bool planes_wait() const { return has_walks() && !m_conditions.gate_close; }
    [[nodiscard]] const Stay& stay(StayNumber number) const { return m_schedule.stays[m_problem.stays[number]]; }
    [[nodiscard]] double* row(StayNumber number) { return &m_problem.costs[number * m_problem.stands()]; }

    [[nodiscard]] double aboard(std::optional<std::uint32_t> flight) const {
        if (!flight) {
            return 0;
        }
        const auto given = m_schedule.flights[*flight].passengers;
        const PassengerRange& range = m_procedures.passengers;
        return std::max(given ? *given : (range.min + range.max) / 2.0, m_changing[*flight]);
    }

    /// Those who use the entrance or the exit.
    [[nodiscard]] double local(std::optional<std::uint32_t> flight) const {
        return flight ? aboard(flight) - m_changing[*flight] : 0;
    }

    [[nodiscard]] double metres_of(std::optional<std::uint32_t> flight, GateIndex gate) const {
        return flight ? airport::flight_walk(m_conditions, m_schedule, *flight, gate) : 0;
    }

    template <typename Weight>
    void add_walks(double per_metre, double per_bus_ride, const Weight& weight_of) {
        const Walks& walks = m_conditions.walks;
        for (StayNumber number = 0; number < m_problem.size(); ++number) {
            const double arriving = local(stay(number).arrival);
            const double departing = local(stay(number).departure);
            for (GateIndex gate = 0; has_walks() && gate < m_problem.gates; ++gate) {
                if (!m_problem.allows(number, static_cast<Stand>(gate))) {
                    continue;
                }
                row(number)[gate] += per_metre * (arriving * metres_of(stay(number).arrival, gate) +
                                                  departing * metres_of(stay(number).departure, gate));
            }
            row(number)[m_problem.remote()] += per_bus_ride * (arriving + departing);
        }
        if (m_schedule.transfers.empty()) {
            return;
        }
        for (GateIndex from = 0; from < m_problem.stands(); ++from) {
            for (GateIndex to = 0; to < m_problem.stands(); ++to) {
                const int rides = (from == m_problem.remote() ? 1 : 0) + (to == m_problem.remote() ? 1 : 0);
                const double metres = rides == 0 && from != to && has_walks() ? walks.between(from, to) : 0;
                m_problem.between.push_back(rides * per_bus_ride + metres * per_metre);
            }
        }
        add_links(weight_of);
    }

    template <typename Weight>
    void add_links(const Weight& weight_of) {
        std::vector<StayNumber> number_of(m_problem.size());
        for (StayNumber number = 0; number < m_problem.size(); ++number) {
            number_of[m_problem.stays[number]] = number;
        }
        std::map<std::pair<StayNumber, StayNumber>, double> weights;
        for (const Transfer& transfer : m_schedule.transfers) {
            weights[{number_of[m_schedule.flights[transfer.arrival].stay],
                     number_of[m_schedule.flights[transfer.departure].stay]}] += weight_of(transfer);
        }
        for (const auto& [ends, weight] : weights) {
            if (ends.first == ends.second) {
                row(ends.first)[m_problem.remote()] += weight * m_problem.between.back();
            } else if (weight > 0) {
                m_problem.add_link({ends.first, ends.second, weight});
            }
        }
    }

    /// How many more lose a minute when these passengers walk one more: the plane's, if it is waiting for them.
    [[nodiscard]] double kept_by(const Transfer& transfer, double pace) const {
        if (!planes_wait() || transfer.passengers == 0) {
            return 0;
        }
        const Minutes usual_walk = pace * m_conditions.walks.between(0, static_cast<GateIndex>(m_problem.gates / 2));
        const Minutes slack = m_schedule.flights[transfer.departure].time - m_schedule.flights[transfer.arrival].time -
                              m_procedures.deboard_start - m_procedures.deboard_length - usual_walk;
        const DelayDistribution arrival = m_delays.of(transfer.arrival);
        const DelayDistribution departure = m_delays.of(transfer.departure);
        double chance = 0;
        for (const auto& [minutes, weight, running_weight] : arrival.chances) {
            chance += weight * departure.share_up_to(minutes + arrival.shift - slack);
        }
        return chance * aboard(transfer.departure);
    }

    void add_holds(const BoardingHolds& holds) {
        std::map<std::tuple<double, std::size_t, Minutes>, std::vector<Minutes>> known;
        for (StayNumber number = 0; number < m_problem.size(); ++number) {
            if (const auto departure = stay(number).departure) {
                const DelayDistribution delay = m_delays.of(*departure);
                const auto [entry, added] = known.try_emplace({local(departure), delay.pool, delay.shift});
                if (added) {
                    entry->second = holds.holds(local(departure), delay);
                }
                for (std::size_t stand = 0; stand < m_problem.stands(); ++stand) {
                    row(number)[stand] += entry->second[stand] * aboard(departure);
                }
            }
        }
    }

    void add_gate_waits() {
        // A turnaround makes up a wait from its slack, and longer waits are ever rarer.
        constexpr Minutes usual_wait = 40;
        std::vector<double> waiting;
        for (StayNumber number = 0; number < m_problem.size(); ++number) {
            const Stay& own = stay(number);
            const Period planned = planned_period(m_schedule, own, m_procedures);
            const Minutes length = planned.end - planned.start;
            const Minutes least = shortest_stay(own, planned, m_procedures);
            waiting.push_back(aboard(own.arrival) + aboard(own.departure) * std::exp((least - length) / usual_wait));
            const DelayDistribution delay = m_delays.of(own.first_flight());
            for (GateIndex gate = 0; gate < m_problem.gates; ++gate) {
                row(number)[gate] += waiting.back() * closure_wait(m_schedule.gates[gate], planned, least, delay);
            }
        }
        PairWaits waits{m_schedule, m_procedures,        m_delays,     m_problem.stays,
                        waiting,    m_procedures.buffer, planes_wait()};
        if (waits.horizon() == 0 && !m_problem.has_faults()) {
            return;
        }
        m_problem.horizon = to_ticks(std::max(waits.horizon(), m_procedures.buffer));
        m_problem.gate_waits = std::move(waits);
        if (std::ranges::any_of(m_schedule.gates, [](const Gate& gate) { return !gate.blocks.empty(); })) {
            m_problem.neighbour_waits.emplace(m_schedule, m_procedures, m_delays, m_problem.stays, waiting, 0,
                                              planes_wait());
        }
        link_far_waits(*m_problem.gate_waits);
    }

    /// A few flights that are hours late would make every step of the search look hours ahead and back.
    void link_far_waits(const PairWaits& waits) {
        const Ticks usual_horizon = to_ticks(90 + m_procedures.buffer);
        if (!waits.is_certain() || m_problem.horizon <= usual_horizon) {
            return;
        }
        m_problem.horizon = usual_horizon;
        for (const auto& [one, other] : waits.meetings()) {
            if (m_problem.spans[one].meets(m_problem.spans[other], usual_horizon)) {
                continue;
            }
            if (may_share_gate(one, other)) {
                m_problem.add_link({one, other, waits(one, other), Problem::Link::Kind::gate_wait});
            }
            if (const auto& blocking = m_problem.neighbour_waits) {
                m_problem.add_link({one, other, (*blocking)(one, other), Problem::Link::Kind::neighbour_wait});
            }
        }
    }

    [[nodiscard]] bool may_share_gate(StayNumber one, StayNumber other) const {
        for (Stand gate = 0; gate < m_problem.remote(); ++gate) {
            if (m_problem.allows(one, gate) && m_problem.allows(other, gate)) {
                return true;
            }
        }
        return false;
    }

    Problem& m_problem;
    const Schedule& m_schedule;
    const Conditions& m_conditions;
    const Procedures& m_procedures;
    std::vector<double> m_changing;  ///< By flight: its transfer passengers.
    DelayDistributions m_delays;
};

}  // namespace

void add_passenger_metres(Problem& problem, const Schedule& schedule, const Conditions& conditions) {
    PassengerCosts{problem, schedule, conditions}.add_metres();
}

void add_passenger_minutes(Problem& problem, const Schedule& schedule, const Conditions& conditions) {
    PassengerCosts{problem, schedule, conditions}.add_minutes();
}

}  // namespace scenario::assignment
