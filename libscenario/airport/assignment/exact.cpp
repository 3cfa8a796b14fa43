#include "libscenario/airport/assignment/exact.hpp"

#include <algorithm>
#include <cmath>

#include "libscenario/airport/assignment/clique_model.hpp"

namespace scenario::assignment {
namespace {

/// Gives the highest bound that the solver reached.
double solve_model(CliqueModel& model, double share, const Problem& problem, Stands& plan, const ProgramSolver& solve) {
    double bound = 0;
    Score best = problem.score(plan);
    solve(model.program(), share,
          {.bound = [&](double value) { bound = std::max(bound, value); },
           .solution =
               [&](std::span<const double> values) {
                   if (auto found = model.decode(values); found && problem.beats(problem.score(*found), best)) {
                       plan = std::move(*found);
                       best = problem.score(plan);
                   }
               }});
    return bound;
}

int prove_remote(const Problem& problem, Stands& plan, const ProgramSolver& solve) {
    const int unavoidable = problem.ideal().remote;
    const int remote = problem.score(plan).remote;
    if (remote <= std::max(unavoidable, problem.allowed_remote)) {
        return unavoidable;
    }
    CliqueModel model = CliqueModel::fewest_remote(problem);
    model.program().cutoff = remote - 0.5;
    const double bound = solve_model(model, 0.5, problem, plan, solve);
    return std::clamp(static_cast<int>(std::ceil(bound - 1e-4)), unavoidable, problem.score(plan).remote);
}

bool has_whole_costs(const Problem& problem) {
    return problem.links.empty() && !problem.gate_waits &&
           std::ranges::all_of(problem.costs, [](double cost) { return cost == std::floor(cost); });
}

}  // namespace

Proof prove(const Problem& problem, Stands& plan, const ProgramSolver& solve) {
    // Plans that differ by less than this share are the same to a solver in floating point.
    constexpr double precision = 1e-7;
    Proof proof{.bound = problem.ideal().cost};
    if (problem.idle_within || problem.has_faults()) {
        proof.relaxed = true;
        return proof;
    }
    if (problem.remote_first) {
        proof.remote_bound = prove_remote(problem, plan, solve);
    }
    const auto margin = [&] { return precision * (1 + problem.score(plan).cost); };
    if (const Score start = problem.score(plan); start.cost > proof.bound + margin()) {
        const bool whole = has_whole_costs(problem);
        CliqueModel model = CliqueModel::least_cost(problem, std::max(start.remote, problem.allowed_remote));
        model.program().cutoff = start.cost - (whole ? 0.5 : margin() / 2);
        const double bound = solve_model(model, 1, problem, plan, solve);
        proof.bound = std::max(proof.bound, whole ? std::ceil(bound - std::min(0.25, 1e-4 + margin())) : bound);
        proof.relaxed = model.relaxed();
    }
    const Score score = problem.score(plan);
    if (score.cost <= proof.bound + margin()) {
        proof.bound = score.cost;
        proof.proven = problem.excess_remote(proof.remote_bound.value_or(0)) == problem.excess_remote(score.remote);
    }
    return proof;
}

}  // namespace scenario::assignment
