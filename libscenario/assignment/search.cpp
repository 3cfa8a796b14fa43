#include "libscenario/assignment/search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <set>
#include <stdexcept>

#include "libscenario/assignment/annealing.hpp"
#include "libscenario/core/parallel.hpp"

namespace scenario::assignment {
namespace {

double time_spent(const AssignmentOptions& options) {
    return options.time_spent ? options.time_spent() : 0;
}

/// Such a problem has few ways between its good plans, so it gets many short runs from different starts.
bool is_small(const Problem& problem) {
    return problem.size() <= 40;
}

std::uint64_t default_steps(const Problem& problem) {
    if (is_small(problem)) {
        return 750 * problem.size();
    }
    const bool simple = !problem.gate_waits && problem.links.empty() && !problem.counts_gates;
    return (simple ? 400 : 1000) * std::max<std::uint64_t>(problem.size(), simple ? 1000 : 500);
}

/// Adds the user's own plan, if it is whole and breaks no rule.
void add_given_plan(const Schedule& schedule, const Procedures& procedures, const Problem& problem,
                    std::vector<Stands>& finalists) {
    if (check_plan(schedule, procedures, schedule.plan()).empty()) {
        Stands given(problem.size());
        std::ranges::transform(problem.given, given.begin(), [](std::optional<Stand> stand) { return *stand; });
        finalists.push_back(std::move(given));
    }
}

/// The search takes its stays two at a time, so it misses how a wait passes down a gate's day. The simulation sees
/// that, and it overrules the search where it clearly prefers another finalist.
const Stands& simulated_best(const Schedule& schedule, Conditions conditions, const AssignmentOptions& options,
                             const Problem& problem, const std::vector<Stands>& finalists) {
    constexpr std::size_t flights_simulated = 40'000;
    conditions.seed = Random{conditions.seed, "tuning days"}();
    conditions.model = conditions.walks.empty() ? Model::gates : Model::walk;
    const Metric metric = conditions.walks.empty() ? Metric::gate_wait : Metric::passenger_time;
    const std::size_t days = std::clamp<std::size_t>(flights_simulated / schedule.flights.size(), 10, 200);
    const auto stop = [&] { return time_spent(options) >= 1; };

    const Stands* best = &finalists.front();
    for (std::size_t rival = 1; rival < finalists.size() && !stop(); ++rival) {
        const Score held = problem.score(*best);
        const Score score = problem.score(finalists[rival]);
        if (finalists[rival] == *best || score.remote > held.remote ||
            (options.change_cost > 0 && score.changes > held.changes)) {
            continue;
        }
        const PlanComparison comparison =
            compare_plans(schedule, conditions, problem.to_plan(finalists[rival]), problem.to_plan(*best), days, stop);
        if (const auto gain = comparison.difference[metric].ci95(); gain && gain->high < -1e-9) {
            best = &finalists[rival];
        }
    }
    return *best;
}

}  // namespace

std::vector<Stands> search_finalists(const Problem& problem, const AssignmentOptions& options, std::uint64_t seed,
                                     Reporter& reporter) {
    // Waits that count for more stand in for those that pass down a gate's day.
    constexpr std::array wait_weights{1.0, 1.3, 1.15, 1.45};
    const std::size_t runs = is_small(problem) ? 16 : (problem.gate_waits ? wait_weights.size() : 2);
    const std::uint64_t steps = options.steps.value_or(default_steps(problem));

    const GateRanking ranking{problem};
    std::vector<std::pair<Score, Stands>> results(runs);
    std::vector<std::atomic<double>> done(runs);
    parallel_for(runs, 1, [&](std::size_t run, std::size_t /*end*/) {
        if (run > 0 && time_spent(options) >= 1) {
            return;
        }
        const auto check_in = [&](double share) {
            done[run] = std::max(done[run].load(), share);
            double sum = 0;
            std::ranges::for_each(done, [&](const std::atomic<double>& part) { sum += part; });
            reporter.progress("searching", sum / static_cast<double>(runs));
            return time_spent(options);
        };
        const bool first_runs = run < wait_weights.size();
        Stands plan = anneal(problem, ranking,
                             {.random = Random{seed, "annealing"}.fork(run),
                              .steps = steps,
                              .heat = first_runs ? 0.3 : 1,
                              .wait_weight = first_runs ? wait_weights[run] : 1,
                              .scatter_weight = run % 2 == 1 && options.change_cost > 0 ? 0.0 : 1.0,
                              .from_given = first_runs,
                              .check_in = check_in});
        results[run] = {problem.score(plan), std::move(plan)};
    });
    std::erase_if(results, [&](const auto& result) { return result.second.size() != problem.size(); });

    std::vector<Stands> finalists;
    while (!results.empty()) {
        const auto best =
            std::ranges::min_element(results, [](const auto& a, const auto& b) { return a.first.beats(b.first); });
        finalists.push_back(best->second);
        std::erase_if(results, [&](const auto& result) { return result.second == finalists.back(); });
    }
    return finalists;
}

Assignment make_assignment(const Schedule& schedule, const Procedures& procedures, const Problem& problem,
                           const Stands& plan) {
    const Score score = problem.score(plan);
    Assignment made{
        .plan = problem.to_plan(plan), .objective = score.cost, .changes = static_cast<std::size_t>(score.changes)};
    if (const auto violations = check_plan(schedule, procedures, made.plan); !violations.empty()) {
        throw std::logic_error{"the solver's plan breaks a rule: " + violations.front().message};
    }
    std::set<GateIndex> used{made.plan.begin(), made.plan.end()};
    used.erase(remote_gate);
    made.gates_used = used.size();
    made.remote = std::ranges::count(made.plan, remote_gate);
    return made;
}

}  // namespace scenario::assignment

namespace scenario {

Assignment assign_gates(const Schedule& schedule, const Conditions& conditions, const AssignmentOptions& options,
                        Reporter& reporter) {
    using namespace assignment;
    if (schedule.stays.empty()) {
        return {};
    }
    const Problem problem = make_problem(schedule, conditions, options);
    constexpr std::size_t most_finalists = 4;
    std::vector<Stands> finalists = search_finalists(problem, options, conditions.seed, reporter);
    finalists.resize(std::min(finalists.size(), most_finalists));
    add_given_plan(schedule, conditions.procedures, problem, finalists);
    const bool hurried = time_spent(options) > 0.5;
    Assignment assignment = make_assignment(schedule, conditions.procedures, problem,
                                            options.objective == Objective::passenger_time
                                                ? simulated_best(schedule, conditions, options, problem, finalists)
                                                : finalists.front());
    assignment.cut_short = hurried || time_spent(options) >= 1;
    return assignment;
}

PlanComparison compare_plans(const Schedule& schedule, const Conditions& conditions, const Plan& plan,
                             const Plan& other, std::size_t days, const std::function<bool()>& stop) {
    constexpr std::size_t flights_in_batch = 20'000;
    const std::size_t batch = std::clamp<std::size_t>(flights_in_batch / (schedule.flights.size() + 1), 4, 64);
    PlanComparison comparison;
    while (comparison.days < days && (comparison.days == 0 || !stop || !stop())) {
        std::vector<Metrics> scores(2 * std::min(batch, days - comparison.days));
        parallel_for(scores.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
            scores[index] =
                score_plan(schedule, conditions, index % 2 == 0 ? plan : other, comparison.days + index / 2);
        });
        for (std::size_t index = 0; index < scores.size(); index += 2) {
            comparison.plan.add(scores[index]);
            comparison.other.add(scores[index + 1]);
            comparison.difference.add(scores[index] - scores[index + 1]);
            ++comparison.days;
        }
    }
    return comparison;
}

}  // namespace scenario
