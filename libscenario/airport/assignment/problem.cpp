#include "libscenario/airport/assignment/problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "libscenario/airport/assignment/passenger_costs.hpp"

namespace scenario::assignment {
namespace {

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
            const bool open = stand == problem.remote() ||
                              (schedule.accepts(stand, stay) && !next_closure(schedule.gates[stand], period));
            problem.costs.push_back((stay.pinned ? stand == given : open) ? 0 : Problem::forbidden);
        }
    }
}

/// Lets every stay keep its given stand, and records what that breaks.
void tolerate_given_faults(Problem& problem) {
    std::vector<bool> misplaced(problem.size());
    std::vector<std::vector<StayNumber>> clashes(problem.size());
    std::vector<std::vector<StayNumber>> earlier(problem.gates);
    bool any = false;
    const auto find_clashes = [&](StayNumber stay, GateIndex gate, Ticks gap) {
        for (auto other = earlier[gate].rbegin();
             other != earlier[gate].rend() && problem.spans[*other].reach + gap > problem.spans[stay].start; ++other) {
            if (problem.spans[*other].meets(problem.spans[stay], gap)) {
                clashes[stay].push_back(*other);
                clashes[*other].push_back(stay);
                any = true;
            }
        }
    };
    for (StayNumber stay = 0; stay < problem.size(); ++stay) {
        const Stand gate = problem.given[stay].value_or(problem.remote());
        if (gate == problem.remote()) {
            continue;
        }
        if (!problem.allows(stay, gate)) {
            problem.costs[stay * problem.stands() + gate] = 0;
            misplaced[stay] = any = true;
        }
        find_clashes(stay, gate, problem.buffer);
        for (const GateIndex neighbour : problem.neighbours[gate]) {
            find_clashes(stay, neighbour, 0);
        }
        if (!earlier[gate].empty()) {
            problem.spans[stay].reach = std::max(problem.spans[stay].end, problem.spans[earlier[gate].back()].reach);
        }
        earlier[gate].push_back(stay);
    }
    if (any) {
        problem.misplaced = std::move(misplaced);
        problem.clashes = std::move(clashes);
    }
}

double idle_variance(const Problem& problem, const Span& open, const std::vector<std::vector<StayNumber>>& timelines) {
    IdleTimes idle;
    for (const std::vector<StayNumber>& timeline : timelines) {
        Ticks freed = open.start;
        for (const StayNumber stay : timeline) {
            idle.add(std::exchange(freed, problem.spans[stay].end), problem.spans[stay].start);
        }
        idle.add(freed, open.end);
    }
    return idle.variance();
}

}  // namespace

int Problem::clash_faults(StayNumber stay, Stand stand, const Stands& plan) const {
    if (!clashes_are_faults || !may_clash(stay) || stand != given[stay]) {
        return 0;
    }
    return static_cast<int>(
        std::ranges::count_if(clashes[stay], [&](StayNumber other) { return plan[other] == given[other]; }));
}

Score Problem::score(const Stands& plan) const {
    Score total;
    int clashing = 0;
    std::vector<std::vector<StayNumber>> earlier(gates);
    const auto add_waits = [&](const PairWaits& waits, StayNumber stay, GateIndex gate) {
        for (auto other = earlier[gate].rbegin();
             other != earlier[gate].rend() && spans[*other].reach + horizon > spans[stay].start; ++other) {
            total.cost += spans[*other].end + horizon > spans[stay].start ? waits(*other, stay) : 0;
        }
    };
    for (StayNumber stay = 0; stay < size(); ++stay) {
        const Stand stand = plan[stay];
        total += score(stay, stand);
        clashing += clash_faults(stay, stand, plan);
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
    total.faults += clashing / 2;
    total.cost += idle_within ? idle_variance(*this, *idle_within, earlier) : 0;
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
        throw Error{"the walks to the gates are not known",
                    "give a field, a gate table with a walk column, or `distances`"};
    }
    require_sound_pins(schedule, conditions.procedures);

    const auto at_most_all = [&](std::size_t count) {
        return static_cast<int>(std::min(count, schedule.stays.size()));
    };
    Problem problem{
        .clashes_are_faults = options.objective != Objective::passenger_time,
        .allowed_remote = at_most_all(options.allowed_remote.value_or(0)),
        .remote_first = options.objective != Objective::walk || !schedule.remote_walk_metres || options.allowed_remote,
        .counts_gates = options.objective == Objective::gates};
    set_rules(problem, schedule, conditions.procedures);
    if (options.max_changes) {
        problem.max_changes = at_most_all(*options.max_changes);
        tolerate_given_faults(problem);
    }
    if (options.objective == Objective::walk) {
        add_passenger_metres(problem, schedule, conditions);
    } else if (options.objective == Objective::passenger_time) {
        add_passenger_minutes(problem, schedule, conditions);
    } else if (options.objective == Objective::idle_variance && !problem.spans.empty()) {
        problem.idle_within = Span{problem.spans.front().start, std::ranges::max(problem.spans, {}, &Span::end).end};
    }
    for (StayNumber stay = 0; options.change_cost > 0 && stay < problem.size(); ++stay) {
        for (std::size_t stand = 0; problem.given[stay] && stand < problem.stands(); ++stand) {
            problem.costs[stay * problem.stands() + stand] += stand == *problem.given[stay] ? 0 : options.change_cost;
        }
    }
    return problem;
}

}  // namespace scenario::assignment
