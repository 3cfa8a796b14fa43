#include "formats/crowd/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/text/escape.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr int crowd_report_version = 1;
constexpr std::size_t most_named = 10;

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;  // The sum turns -0 into 0.
}

Json travel_times(const Agents& agents, const RunResult& result) {
    std::vector<double> times;
    for (std::size_t id = 0; id < agents.trips.size(); ++id) {
        if (result.outcomes[id].fate == Fate::arrived) {
            times.push_back(result.outcomes[id].time - agents.trips[id].start);
        }
    }
    if (times.empty()) {
        return {{"mean", nullptr}, {"median", nullptr}, {"max", nullptr}};
    }
    std::ranges::sort(times);
    const std::size_t count = times.size();
    return {{"mean", to_thousandths(std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(count))},
            {"median", to_thousandths((times[(count - 1) / 2] + times[count / 2]) / 2)},
            {"max", to_thousandths(times.back())}};
}

Json stranded_agents(const Field& field, const Agents& agents, const RunResult& result) {
    Json stranded = Json::array();
    for (AgentId id = 0; id < agents.trips.size(); ++id) {
        const Outcome& outcome = result.outcomes[id];
        if (outcome.fate == Fate::unreachable || outcome.fate == Fate::stuck) {
            stranded.push_back({{"id", agents.names[id]},
                                {"x", to_thousandths(outcome.position.x)},
                                {"y", to_thousandths(outcome.position.y)},
                                {"goal", field.goals()[agents.trips[id].walker.goal].name},
                                {"cause", outcome.fate == Fate::stuck ? "stuck" : "unreachable"}});
        }
    }
    return stranded;
}

std::string whereabouts(const Field& field, const Agents& agents, const RunResult& result, Fate fate) {
    std::vector<std::string> named;
    for (AgentId id = 0; id < agents.trips.size() && named.size() < most_named; ++id) {
        if (const Outcome& outcome = result.outcomes[id]; outcome.fate == fate) {
            named.push_back(fmt::format("{} at ({:.2f}, {:.2f}) for {}", in_quotes(agents.names[id]),
                                        outcome.position.x, outcome.position.y,
                                        in_quotes(field.goals()[agents.trips[id].walker.goal].name)));
        }
    }
    if (const std::size_t more = result.count(fate) - named.size(); more > 0) {
        named.push_back(fmt::format("{} more, whom the report lists", more));
    }
    return listed(named, named.size());
}

}  // namespace

Json crowd_report(const Field& field, const Agents& agents, const RunResult& result) {
    return {{"format-version", crowd_report_version},      {"agents", agents.trips.size()},
            {"arrived", result.count(Fate::arrived)},      {"unreachable", result.count(Fate::unreachable)},
            {"stuck", result.count(Fate::stuck)},          {"unfinished", result.count(Fate::unfinished)},
            {"end_time", to_thousandths(result.end_time)}, {"agent_steps", result.agent_steps},
            {"travel_time", travel_times(agents, result)}, {"stranded", stranded_agents(field, agents, result)}};
}

void write_arrivals(std::ostream& out, const Agents& agents, const RunResult& result) {
    out << "id,time\n";
    for (AgentId id = 0; id < agents.trips.size(); ++id) {
        const Outcome& outcome = result.outcomes[id];
        out << fmt::format("{},{}\n", csv_report_cell(agents.names[id]),
                           outcome.fate == Fate::arrived ? fmt::to_string(to_thousandths(outcome.time)) : "");
    }
}

void warn_of_stranded(const Field& field, const Agents& agents, const RunResult& result, Reporter& reporter) {
    if (const std::size_t count = result.count(Fate::unreachable); count > 0) {
        reporter.warn({},
                      fmt::format("{} cannot arrive, as no way leads to the goal: {}", counted(count, "agent"),
                                  whereabouts(field, agents, result, Fate::unreachable)),
                      "a gap narrower than a body is no way");
    }
    if (const std::size_t count = result.count(Fate::stuck); count > 0) {
        reporter.warn({}, fmt::format("the run ended at {} s with {} stuck: {}", to_thousandths(result.end_time),
                                      counted(count, "agent"), whereabouts(field, agents, result, Fate::stuck)));
    }
}

}  // namespace scenario
