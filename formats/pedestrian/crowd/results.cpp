#include "formats/pedestrian/crowd/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/io/text/escape.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::crowd {
namespace {

constexpr int crowd_report_version = 1;
constexpr std::size_t most_named = 10;

struct TravelTimes {
    std::optional<double> mean;
    std::optional<double> median;
    std::optional<double> max;
};

TravelTimes travel_times(std::span<const Trip> trips, const RunResult& result) {
    std::vector<double> times;
    for (std::size_t id = 0; id < trips.size(); ++id) {
        if (result.outcomes[id].fate == Fate::arrived) {
            times.push_back(result.outcomes[id].time - trips[id].start);
        }
    }
    if (times.empty()) {
        return {};
    }
    std::ranges::sort(times);
    const std::size_t count = times.size();
    return {to_thousandths(std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(count)),
            to_thousandths((times[(count - 1) / 2] + times[count / 2]) / 2), to_thousandths(times.back())};
}

Json stranded_agents(const Field& field, const AgentNames& names, std::span<const Trip> trips,
                     const RunResult& result) {
    Json stranded = Json::array();
    for (AgentId id = 0; id < trips.size(); ++id) {
        const Outcome& outcome = result.outcomes[id];
        if (outcome.fate == Fate::unreachable || outcome.fate == Fate::stuck) {
            stranded.push_back({{"id", names[id]},
                                {"x", to_thousandths(outcome.position.x)},
                                {"y", to_thousandths(outcome.position.y)},
                                {"goal", field.goals()[trips[id].walker.goal].name},
                                {"cause", outcome.fate == Fate::stuck ? "stuck" : "unreachable"}});
            if (field.level_count() > 1) {
                stranded.back()["level"] = level_name(field.layout(), outcome.level);
            }
        }
    }
    return stranded;
}

std::string whereabouts(const Field& field, const AgentNames& names, std::span<const Trip> trips,
                        const RunResult& result, Fate fate) {
    std::vector<std::string> named;
    for (AgentId id = 0; id < trips.size() && named.size() < most_named; ++id) {
        if (const Outcome& outcome = result.outcomes[id]; outcome.fate == fate) {
            named.push_back(fmt::format("{} at ({:.2f}, {:.2f}){} for {}", in_quotes(names[id]), outcome.position.x,
                                        outcome.position.y, on_level(field.layout(), outcome.level),
                                        in_quotes(field.goals()[trips[id].walker.goal].name)));
        }
    }
    if (const std::size_t more = result.count(fate) - named.size(); more > 0) {
        named.push_back(fmt::format("{} more, whom the report lists", more));
    }
    return listed(named, named.size());
}

/// "3 people on level '1' and 1 person on level '2'", or nothing.
std::string trapped_by_level(const Field& field, const RunResult& result) {
    std::vector<std::size_t> people(field.level_count());
    for (const Outcome& outcome : result.outcomes) {
        people[outcome.level] += outcome.fate == Fate::unreachable ? 1 : 0;
    }
    std::vector<std::string> parts;
    for (LevelIndex level = 0; level < people.size(); ++level) {
        if (people[level] > 0) {
            parts.push_back(fmt::format("{} {}{}", people[level], people[level] == 1 ? "person" : "people",
                                        on_level(field.layout(), level)));
        }
    }
    return parts.empty() ? "" : listed(parts, 40);
}

}  // namespace

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;  // The sum turns -0 into 0.
}

study::Figures share_times(const RunResult& result, std::span<const int> percentages) {
    std::vector<double> times;
    for (const Outcome& outcome : result.outcomes) {
        if (outcome.fate == Fate::arrived) {
            times.push_back(outcome.time);
        }
    }
    std::ranges::sort(times);
    const std::size_t people = result.outcomes.size() - result.count(Fate::unreachable);
    study::Figures figures;
    for (const int percent : percentages) {
        const std::size_t needed = std::max<std::size_t>(1, (people * percent + 99) / 100);
        figures.push_back(needed <= times.size() ? std::optional{to_thousandths(times[needed - 1])} : std::nullopt);
    }
    return figures;
}

study::Figures share_times(const RunResult& result) {
    return share_times(result, std::array{50, 90, 100});
}

study::Figures crowd_metrics(std::span<const Trip> trips, const RunResult& result) {
    study::Figures figures{static_cast<double>(trips.size())};
    for (const Fate fate : {Fate::arrived, Fate::unreachable, Fate::stuck, Fate::unfinished}) {
        figures.emplace_back(static_cast<double>(result.count(fate)));
    }
    const TravelTimes times = travel_times(trips, result);
    figures.insert(figures.end(), {to_thousandths(result.end_time), times.mean, times.median, times.max});
    return figures;
}

study::Figures count_figures(const std::vector<CountingLine>& lines, const std::vector<LineCount>& counts) {
    const auto rounded = [](std::optional<double> value, double divisor = 1) {
        return value ? std::optional{to_thousandths(*value / divisor)} : std::nullopt;
    };
    study::Figures figures;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const LineCount& count = counts[i];
        figures.insert(figures.end(),
                       {static_cast<double>(count.people()), static_cast<double>(count.forward),
                        static_cast<double>(count.backward), rounded(count.first), rounded(count.last),
                        rounded(count.flow()), rounded(count.flow(), distance(lines[i].line.from, lines[i].line.to))});
    }
    return figures;
}

Json crowd_report(const Field& field, const AgentNames& names, std::span<const Trip> trips, const RunResult& result) {
    const TravelTimes times = travel_times(trips, result);
    return {{"format-version", crowd_report_version},
            {"agents", trips.size()},
            {"arrived", result.count(Fate::arrived)},
            {"unreachable", result.count(Fate::unreachable)},
            {"stuck", result.count(Fate::stuck)},
            {"unfinished", result.count(Fate::unfinished)},
            {"end_time", to_thousandths(result.end_time)},
            {"agent_steps", result.agent_steps},
            {"travel_time", {{"mean", times.mean}, {"median", times.median}, {"max", times.max}}},
            {"stranded", stranded_agents(field, names, trips, result)}};
}

Json counts_report(const std::vector<CountingLine>& lines, const std::vector<LineCount>& counts) {
    constexpr std::size_t whole_numbers = 3;
    const study::Figures figures = count_figures(lines, counts);
    Json report = Json::object();
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const std::size_t column = index % count_names.size();
        report[lines[index / count_names.size()].name][count_names.at(column)] =
            column < whole_numbers ? Json(std::llround(*figures[index])) : Json(figures[index]);
    }
    return report;
}

std::string arrival_rows(const AgentNames& names, const RunResult& result, const std::string& prefix) {
    std::string rows;
    for (AgentId id = 0; id < result.outcomes.size(); ++id) {
        const Outcome& outcome = result.outcomes[id];
        rows += fmt::format("{}{},{}\n", prefix, csv_cell(names[id]),
                            outcome.fate == Fate::arrived ? fmt::format("{}", to_thousandths(outcome.time)) : "");
    }
    return rows;
}

void warn_of_stranded(const Field& field, const AgentNames& names, std::span<const Trip> trips, const RunResult& result,
                      Reporter& reporter) {
    if (const auto levels = field.level_count() > 1 ? trapped_by_level(field, result) : std::string{};
        !levels.empty()) {
        reporter.warn({}, "there is no way out for " + levels, "look for missing or closed stairs and exits");
    }
    if (const std::size_t count = result.count(Fate::unreachable); count > 0) {
        reporter.warn({},
                      fmt::format("{} cannot arrive, as no way leads to the goal: {}", counted(count, "agent"),
                                  whereabouts(field, names, trips, result, Fate::unreachable)),
                      "look for a wall or a blocked road across it, or a gap narrower than a body");
    }
    if (const std::size_t count = result.count(Fate::stuck); count > 0) {
        reporter.warn({}, fmt::format("the run ended at {} s with {} stuck: {}", to_thousandths(result.end_time),
                                      counted(count, "agent"), whereabouts(field, names, trips, result, Fate::stuck)));
    }
}

}  // namespace scenario::crowd
