// cbc_alone SCHEDULE GATE-TABLE SECONDS: solves for the least walking with CBC and no plan to start from, until its
// plan is within 1% of its bound or the time is up. Prints the bound, the cost of the plan and the seconds taken.

#include <scenario/formats/schedule.hpp>

#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "libscenario/airport/assignment/cbc/cbc.hpp"
#include "libscenario/airport/assignment/clique_model.hpp"

int main(int argc, char* argv[]) {
    using namespace scenario;
    using namespace scenario::assignment;
    if (argc != 4) {
        return 2;
    }
    Reporter reporter;
    const Schedule schedule = ScheduleReader{{}, reporter}.read(read_source(argv[1]), {.table = read_source(argv[2])});
    const auto start = std::chrono::steady_clock::now();
    const Problem problem = make_problem(schedule, {.walks = listed_walks(schedule.gates)}, {Objective::walk});
    CliqueModel model = CliqueModel::least_cost(problem, static_cast<int>(problem.size()));

    double bound = 0;
    double cost = Problem::forbidden;
    const auto finish = [&] {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        fmt::print("{} {} {}\n", bound, cost, taken.count());
        std::fflush(stdout);
        std::_Exit(0);
    };
    const auto finish_if_close = [&] {
        if (cost <= 1.01 * bound) {
            finish();
        }
    };
    solve_with_cbc(model.program(), std::stod(argv[3]),
                   {.bound =
                        [&](double value) {
                            bound = std::max(bound, value);
                            finish_if_close();
                        },
                    .solution =
                        [&](std::span<const double> values) {
                            cost = std::min(cost, problem.score(model.decode(values).value()).cost);
                            finish_if_close();
                        }});
    finish();
}
