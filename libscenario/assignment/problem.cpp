#include "libscenario/assignment/problem.hpp"

#include <scenario/crowd.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace scenario::assignment {
namespace {

/// Turns a bus ride into metres of walking.
constexpr double usual_metres_per_minute = adult_speed * 60;

void require_sound_pins(const Schedule& schedule, const Procedures& procedures) {
    constexpr std::size_t most_listed = 20;
    Plan pins(schedule.stays.size());
    std::ranges::transform(schedule.stays, pins.begin(),
                           [](const Stay& stay) { return stay.pinned ? stay.gate : remote_gate; });
    std::vector<Diagnostic> faults;
    for (const Violation& violation : check_plan(schedule, procedures, pins)) {
        if (faults.size() < most_listed) {
            faults.push_back(
                {.where = schedule.location(schedule.flights[schedule.stays[violation.stay].first_flight()]),
                 .message = "pinned " + violation.message,
                 .advice = "no plan can keep this pin; remove it, or pin the flight to another gate"});
        }
    }
    if (!faults.empty()) {
        throw Error{std::move(faults)};
    }
}

void set_rules(Problem& problem, const Schedule& schedule, const Procedures& procedures) {
    problem.gates = schedule.gates.size();
    problem.buffer = to_ticks(procedures.buffer);
    for (const Gate& gate : schedule.gates) {
        problem.neighbours.push_back(gate.blocks);
    }
    problem.stays.resize(schedule.stays.size());
    std::iota(problem.stays.begin(), problem.stays.end(), 0);
    // By name too, so that the order of the rows does not change the answer.
    std::ranges::stable_sort(problem.stays, {}, [&](std::uint32_t index) {
        const Stay& stay = schedule.stays[index];
        const Span span = to_span(planned_period(schedule, stay, procedures));
        return std::tuple{span.start, span.end, std::string_view{schedule.flights[stay.first_flight()].name}};
    });
    problem.costs.reserve(problem.size() * problem.stands());
    for (const std::uint32_t index : problem.stays) {
        const Stay& stay = schedule.stays[index];
        const Period period = planned_period(schedule, stay, procedures);
        problem.spans.push_back(to_span(period));
        const Stand given = at_terminal(stay.gate) ? static_cast<Stand>(stay.gate) : problem.remote();
        problem.given.push_back(stay.gate == no_gate ? std::nullopt : std::optional{given});
        for (GateIndex stand = 0; stand < problem.stands(); ++stand) {
            const bool open = stand == problem.remote() || (schedule.accepts(stand, stay) &&
                                                            closure_during(schedule.gates[stand], period) == nullptr);
            problem.costs.push_back((stay.pinned ? stand == given : open) ? 0 : Problem::forbidden);
        }
    }
}

/// Adds the costs of passengers to a problem.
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
        const BoardingHolds holds{m_procedures, has_walks() ? m_conditions.walks.from_entrance : none};
        add_walks(holds.pace(), m_procedures.remote_time,
                  [&](const Transfer& transfer) { return transfer.passengers + kept_by(transfer, holds.pace()); });
        if (has_walks()) {
            add_holds(holds);
        }
        add_gate_waits();
    }

private:
    [[nodiscard]] bool has_walks() const { return !m_conditions.walks.empty(); }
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

    template <typename Weight>
    void add_walks(double per_metre, double per_bus_ride, const Weight& weight_of) {
        const Walks& walks = m_conditions.walks;
        for (StayNumber number = 0; number < m_problem.size(); ++number) {
            const double arriving = local(stay(number).arrival);
            const double departing = local(stay(number).departure);
            for (GateIndex gate = 0; has_walks() && gate < m_problem.gates; ++gate) {
                row(number)[gate] +=
                    per_metre * (arriving * walks.to_exit[gate] + departing * walks.from_entrance[gate]);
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
        m_problem.links.resize(m_problem.size());
        for (const auto& [ends, weight] : weights) {
            if (ends.first == ends.second) {
                row(ends.first)[m_problem.remote()] += weight * m_problem.between.back();
            } else if (weight > 0) {
                m_problem.links[ends.first].push_back({ends.first, ends.second, weight});
                m_problem.links[ends.second].push_back({ends.first, ends.second, weight});
            }
        }
    }

    /// How many more lose a minute when these passengers walk one more: the plane's, if it is waiting for them.
    [[nodiscard]] double kept_by(const Transfer& transfer, double pace) const {
        if (!has_walks() || transfer.passengers == 0) {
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
        PairWaits waits{m_schedule, m_procedures, m_delays, m_problem.stays, waiting, m_procedures.buffer};
        if (waits.horizon() == 0) {
            return;
        }
        m_problem.horizon = to_ticks(waits.horizon());
        m_problem.gate_waits = std::move(waits);
        if (std::ranges::any_of(m_schedule.gates, [](const Gate& gate) { return !gate.blocks.empty(); })) {
            m_problem.neighbour_waits.emplace(m_schedule, m_procedures, m_delays, m_problem.stays, waiting, 0);
        }
    }

    Problem& m_problem;
    const Schedule& m_schedule;
    const Conditions& m_conditions;
    const Procedures& m_procedures;
    std::vector<double> m_changing;  ///< By flight: its transfer passengers.
    DelayDistributions m_delays;
};

}  // namespace

Score Problem::score(const Stands& plan) const {
    Score total;
    std::vector<std::vector<StayNumber>> earlier(gates);
    const auto add_waits = [&](const PairWaits& waits, StayNumber stay, GateIndex gate) {
        for (auto other = earlier[gate].rbegin();
             other != earlier[gate].rend() && spans[*other].end + horizon > spans[stay].start; ++other) {
            total.cost += waits(*other, stay);
        }
    };
    for (StayNumber stay = 0; stay < size(); ++stay) {
        const Stand stand = plan[stay];
        total += score(stay, stand);
        for (const Link& link : links_of(stay)) {
            total.cost += link.from == stay ? link_cost(link, stand, plan[link.to]) : 0;
        }
        if (stand == remote()) {
            continue;
        }
        if (gate_waits) {
            add_waits(*gate_waits, stay, stand);
            for (const GateIndex neighbour : neighbours[stand]) {
                add_waits(*neighbour_waits, stay, neighbour);
            }
        }
        total.cost += counts_gates && earlier[stand].empty() ? 1 : 0;
        earlier[stand].push_back(stay);
    }
    return total;
}

Score Problem::ideal() const {
    Score total;
    for (StayNumber stay = 0; stay < size(); ++stay) {
        const std::span row{&costs[stay * stands()], stands()};
        total.cost += std::ranges::min(row);
        total.remote += remote_first && std::ranges::count(row.first(gates), forbidden) == std::ssize(row) - 1 ? 1 : 0;
        total.changes += given[stay] && !allows(stay, *given[stay]) ? 1 : 0;
    }
    return total;
}

Plan Problem::to_plan(const Stands& plan) const {
    Plan converted(size());
    for (StayNumber stay = 0; stay < size(); ++stay) {
        converted[stays[stay]] = plan[stay] == remote() ? remote_gate : plan[stay];
    }
    return converted;
}

Problem make_problem(const Schedule& schedule, const Conditions& conditions, const AssignmentOptions& options) {
    constexpr std::size_t most_gates = 5000;
    if (schedule.gates.empty() || schedule.gates.size() > most_gates) {
        throw Error{Location{schedule.file}, fmt::format("a plan needs from 1 to {} gates", most_gates)};
    }
    if (const std::size_t most = AssignmentOptions::most_stays_times_gates / schedule.gates.size();
        schedule.stays.size() > most) {
        throw Error{schedule.location(schedule.flights[schedule.stays[most].first_flight()]),
                    fmt::format("the schedule passes the limit of {} stays on {} gates", most, schedule.gates.size()),
                    "plan a shorter period at a time"};
    }
    if (options.objective == Objective::walk && conditions.walks.empty()) {
        throw Error{"the walks to the gates are not known", "give a field, or a gate table with a walk column"};
    }
    require_sound_pins(schedule, conditions.procedures);

    Problem problem{.remote_first = options.objective != Objective::walk || !schedule.remote_walk_metres,
                    .counts_gates = options.objective == Objective::gates};
    set_rules(problem, schedule, conditions.procedures);
    if (options.objective == Objective::walk) {
        PassengerCosts{problem, schedule, conditions}.add_metres();
    } else if (options.objective == Objective::passenger_time) {
        PassengerCosts{problem, schedule, conditions}.add_minutes();
    }
    for (StayNumber stay = 0; options.change_cost > 0 && stay < problem.size(); ++stay) {
        for (std::size_t stand = 0; problem.given[stay] && stand < problem.stands(); ++stand) {
            problem.costs[stay * problem.stands() + stand] += stand == *problem.given[stay] ? 0 : options.change_cost;
        }
    }
    return problem;
}

}  // namespace scenario::assignment
