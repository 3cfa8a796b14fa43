// crowd_steps AGENTS PERSONS_PER_M2 THREADS STEPS prints the agent-steps a second of a crowd that walks one way across
// an open floor: the best of five runs of STEPS steps. A further argument names a file for the final positions.

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>
#include <scenario/threads.hpp>

#include <fmt/format.h>
#include <fmt/os.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

using namespace scenario;

namespace {

constexpr int timed_runs = 5;
constexpr int settling_steps = 10;

Field open_floor(double side, double walk) {
    Layout layout{.contour = rectangle({0, 0}, {side + walk, side}), .metres_per_pixel = 1};
    layout.goals.push_back({"end", {rectangle({side + walk - 1, 0}, {side + walk, side})}});
    return build_field(layout);
}

/// One person in each square of a lattice, anywhere in it that leaves room for the neighbours.
void populate(Crowd& crowd, AgentId count, double spacing) {
    const auto across = static_cast<AgentId>(std::ceil(std::sqrt(count)));
    const double play = std::max(0.0, spacing / 2 - Walker{}.radius);
    Random random{1, "benchmark"};
    for (AgentId id = 0; id < count; ++id) {
        const AgentId line = id / across;
        const Point centre = Point{id % across + 0.5, line + 0.5} * spacing;
        crowd.add(id, centre + Point{random.uniform(-play, play), random.uniform(-play, play)},
                  {.speed = draw_free_speed(random.fork(id))});
    }
}

double steps_per_second(Crowd& crowd, int steps) {
    const std::uint64_t before = crowd.agent_steps();
    const auto start = std::chrono::steady_clock::now();
    for (int step = 0; step < steps; ++step) {
        crowd.step();
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return static_cast<double>(crowd.agent_steps() - before) / taken.count();
}

}  // namespace

int main(int argc, char* argv[]) {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const AgentId count = std::stoul(arguments.at(0));
    const double spacing = 1 / std::sqrt(std::stod(arguments.at(1)));
    set_thread_count(std::stoul(arguments.at(2)));
    const int steps = std::stoi(arguments.at(3));

    const Field field = open_floor(std::ceil(std::sqrt(count)) * spacing, 10 + 0.25 * timed_runs * steps);
    Crowd crowd{field, {}, 1};
    populate(crowd, count, spacing);
    steps_per_second(crowd, settling_steps);
    double best = 0;
    for (int run = 0; run < timed_runs; ++run) {
        best = std::max(best, steps_per_second(crowd, steps));
    }
    fmt::print("{:.0f}\n", best);
    if (arguments.size() > 4) {
        auto file = fmt::output_file(arguments[4]);
        for (const AgentState& agent : crowd.agents()) {
            file.print("{} {}\n", agent.position.x, agent.position.y);
        }
    }
}
