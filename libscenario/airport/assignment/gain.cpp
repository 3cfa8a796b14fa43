#include "libscenario/airport/assignment/gain.hpp"

#include <algorithm>
#include <limits>

#include "libscenario/airport/assignment/apron.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"
#include "libscenario/base/core/parallel.hpp"

namespace scenario::assignment {
namespace {

std::size_t days_in_batch(const Schedule& schedule) {
    constexpr std::size_t flights_in_batch = 20'000;
    return std::clamp<std::size_t>(flights_in_batch / (schedule.flights.size() + 1), 4, 64);
}

PlanComparison compare_under(Policy* policy, const Schedule& schedule, const Conditions& conditions, const Plan& plan,
                             const Plan& other, std::size_t days, const std::function<bool()>& stop) {
    const std::size_t plans = plan == other ? 1 : 2;
    PlanComparison comparison;
    while (comparison.days < days && (comparison.days == 0 || !stop || !stop())) {
        std::vector<Metrics> scores(plans * std::min(days_in_batch(schedule), days - comparison.days));
        parallel_for(scores.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
            Simulation day{schedule, conditions, index % plans == 0 ? plan : other, comparison.days + index / plans,
                           policy};
            scores[index] = day.finish().metrics;
        });
        for (std::size_t index = 0; index < scores.size(); index += plans) {
            comparison.plan.add(scores[index]);
            comparison.other.add(scores[index + plans - 1]);
            comparison.difference.add(scores[index] - scores[index + plans - 1]);
            ++comparison.days;
        }
    }
    return comparison;
}

Conditions on_tuning_days(Conditions conditions) {
    conditions.seed = Random{conditions.seed, "tuning days"}();
    conditions.model = conditions.walks.empty() ? Model::gates : Model::walk;
    return conditions;
}

/// The free gate that has been idle longest, or else the remote stand.
Stand longest_idle_stand(const Problem& problem, const Apron& apron, StayNumber stay) {
    Stand best = problem.remote();
    Ticks earliest = std::numeric_limits<Ticks>::max();
    for (Stand gate = 0; gate < problem.remote(); ++gate) {
        if (problem.allows(stay, gate) && apron.is_free(stay, gate)) {
            const auto before = apron.stays({gate, 0, apron.near(gate, stay, 0).begin});
            const Ticks freed = before.empty() ? std::numeric_limits<Ticks>::min() : problem.spans[before.back()].reach;
            if (freed < earliest) {
                earliest = freed;
                best = gate;
            }
        }
    }
    return best;
}

/// Keeps the given gates that the options allow, and then places the other stays in order of time.
Plan complete_given(const Schedule& schedule, const Conditions& conditions, const AssignmentOptions& options) {
    const Problem problem = make_problem(schedule, conditions, options);
    Apron apron{problem, 1};
    std::vector<StayNumber> rest;
    for (const bool pinned : {true, false}) {
        for (StayNumber stay = 0; stay < problem.size(); ++stay) {
            if (schedule.stays[problem.stays[stay]].pinned != pinned) {
                continue;
            }
            const auto given = problem.given[stay];
            if (given && problem.allows(stay, *given) && (*given == problem.remote() || apron.is_free(stay, *given))) {
                apron.place(stay, *given);
            } else {
                rest.push_back(stay);
            }
        }
    }
    for (const StayNumber stay : rest) {
        apron.place(stay, longest_idle_stand(problem, apron, stay));
    }
    return problem.to_plan(apron.plan());
}

std::vector<FlightFigures> figures_of_day(Simulation& simulation) {
    const Day day = simulation.finish();
    std::vector<FlightFigures> figures;
    for (const FlightState& flight : day.flights) {
        FlightFigures own{.gate_wait = flight.gate_wait,
                          .passenger_minutes = (flight.gate_wait + flight.passenger_wait) * flight.passengers};
        for (const Passenger& passenger : simulation.passengers(static_cast<std::uint32_t>(figures.size()))) {
            const bool walks = at_terminal(flight.gate) &&
                               (!passenger.connection || at_terminal(day.flights[*passenger.connection].gate));
            own.add({1, walks ? 1.0 : 0.0, walks ? passenger.metres : 0, 0,
                     passenger.walk_time + passenger.queue_wait + passenger.service_time});
        }
        figures.push_back(own);
    }
    return figures;
}

}  // namespace

Metric main_metric(const Conditions& conditions) {
    return conditions.walks.empty() ? Metric::gate_wait : Metric::passenger_time;
}

Sample tuning_rise(const Schedule& schedule, Conditions conditions, const Plan& plan, const Plan& other,
                   const std::function<bool()>& stop) {
    constexpr std::size_t flights_simulated = 40'000;
    const std::size_t days = std::clamp<std::size_t>(flights_simulated / schedule.flights.size(), 10, 200);
    conditions = on_tuning_days(std::move(conditions));
    return compare_plans(schedule, conditions, plan, other, days, stop).difference[main_metric(conditions)];
}

Plan baseline_plan(const Schedule& schedule, const Conditions& conditions, bool clashes_remain) {
    if (schedule.stays.empty()) {
        return {};
    }
    Plan queueing = complete_given(schedule, conditions, {.objective = Objective::gates, .max_changes = 0});
    // As in a new plan, some rules give way before a stay goes remote.
    Schedule firm = with_firm_rules_only(schedule);
    for (std::size_t stay = 0; stay < queueing.size(); ++stay) {
        firm.stays[stay].gate = queueing[stay] == remote_gate ? schedule.stays[stay].gate : queueing[stay];
    }
    if (firm.kinds.size() > schedule.kinds.size()) {
        queueing = complete_given(firm, conditions, {.objective = Objective::gates, .max_changes = 0});
    }
    if (clashes_remain) {
        return queueing;
    }
    const Plan valid = complete_given(with_firm_rules_only(schedule), conditions, {.objective = Objective::gates});
    Plan overflowing = queueing;
    for (std::size_t stay = 0; stay < valid.size(); ++stay) {
        overflowing[stay] = valid[stay] == remote_gate ? remote_gate : queueing[stay];
    }
    if (overflowing == queueing) {
        return queueing;
    }
    constexpr std::size_t days = 4;
    NearestFree policy;
    const Sample rise = compare_under(&policy, schedule, on_tuning_days(conditions), overflowing, queueing, days, {})
                            .difference[main_metric(conditions)];
    return rise.mean().value_or(0) < 0 ? overflowing : queueing;
}

Gain measure_gain(const Schedule& schedule, const Conditions& conditions, const Plan& plan, const Plan& baseline,
                  std::size_t days, const std::function<bool()>& stop) {
    NearestFree policy;
    Gain gain{main_metric(conditions), compare_plans(schedule, conditions, plan, baseline, days, stop)};
    gain.with_changes = compare_under(&policy, schedule, conditions, plan, baseline, gain.fixed.days, stop);
    return gain;
}

void FlightFigures::add(const FlightFigures& other, double factor) {
    passengers += factor * other.passengers;
    walkers += factor * other.walkers;
    metres += factor * other.metres;
    gate_wait += factor * other.gate_wait;
    passenger_minutes += factor * other.passenger_minutes;
}

std::vector<FlightFigures> flight_figures(const Schedule& schedule, const Conditions& conditions, const Plan& plan,
                                          std::size_t days, bool with_changes) {
    NearestFree policy;
    std::vector<FlightFigures> means(schedule.flights.size());
    for (std::size_t first = 0; first < days; first += days_in_batch(schedule)) {
        std::vector<std::vector<FlightFigures>> batch(std::min(days_in_batch(schedule), days - first));
        parallel_for(batch.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
            Simulation simulation{schedule, conditions, plan, first + index, with_changes ? &policy : nullptr};
            batch[index] = figures_of_day(simulation);
        });
        for (const std::vector<FlightFigures>& day : batch) {
            for (std::size_t flight = 0; flight < day.size(); ++flight) {
                means[flight].add(day[flight], 1 / static_cast<double>(days));
            }
        }
    }
    return means;
}

}  // namespace scenario::assignment

namespace scenario {

PlanComparison compare_plans(const Schedule& schedule, const Conditions& conditions, const Plan& plan,
                             const Plan& other, std::size_t days, const std::function<bool()>& stop) {
    return assignment::compare_under(nullptr, schedule, conditions, plan, other, days, stop);
}

}  // namespace scenario
