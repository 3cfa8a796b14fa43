// Runs crowds for tests/verification/fit.py, which needs thousands of runs and cannot wait for a process to start for
// each. A line of input is FIELD AGENTS SEED MAX-TIME PRESET [CONSTANT VALUE]... The answer is a count of rows, and
// the rows of ID, seconds, x and y, all as binary floats. Files are read once.

#include <scenario/crowd.hpp>
#include <scenario/formats/field.hpp>
#include <scenario/threads.hpp>

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "formats/pedestrian/crowd/agents.hpp"
#include "libscenario/pedestrian/crowd/model/constants.hpp"

using namespace scenario;

int main() {
    constexpr int steps_per_sample = 3;
    set_thread_count(1);
    Reporter silent;
    std::map<std::string, Field> fields;
    std::map<std::string, crowd::Agents> crowds;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words{line};
        std::string floor;
        std::string people;
        std::string name;
        RunOptions options;
        words >> floor >> people >> options.seed >> options.max_time.emplace() >> name;
        options.forces = preset_forces(name == "brisk" ? Preset::brisk : Preset::design);
        for (double value{}; words >> name >> value;) {
            options.forces.*std::ranges::find(crowd::force_constants(), name, &crowd::ForceConstant::name)->member =
                value;
        }
        if (!fields.contains(floor)) {
            fields.emplace(floor, read_field(read_source(floor)));
        }
        if (!crowds.contains(people)) {
            crowds[people] = crowd::read_agents(read_source(people), fields.at(floor), options.seed, silent);
        }
        std::vector<float> rows(1);
        options.observe = [&, steps = 0](const Crowd& crowd) mutable {
            for (const AgentState& agent :
                 steps++ % steps_per_sample == 0 ? crowd.agents() : std::vector<AgentState>{}) {
                for (const double value : {agent.id + 1.0, crowd.time(), agent.position.x, agent.position.y}) {
                    rows.push_back(static_cast<float>(value));
                }
            }
        };
        std::ignore = run_crowd(fields.at(floor), crowds[people].trips, options, silent);
        rows[0] = static_cast<float>(rows.size() - 1) / 4;
        std::fwrite(rows.data(), sizeof(float), rows.size(), stdout);
        std::fflush(stdout);
    }
}
