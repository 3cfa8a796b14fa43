#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "libscenario/base/core/words.hpp"
#include "libscenario/town/population/places.hpp"

namespace scenario {

std::string to_string(TimeOfDay time) {
    return fmt::format("{}:{:02}", time.minutes / 60, time.minutes % 60);
}

bool AllocationRule::is_active(TimeOfDay time) const {
    const auto since_start = [&](TimeOfDay later) {
        return (later.minutes - start.minutes + TimeOfDay::day) % TimeOfDay::day;
    };
    return since_start(end) == 0 || since_start(time) < since_start(end);
}

std::string target_of(const AllocationRule& rule) {
    std::string target = rule.place == PlaceKind::building ? "Building" : "Road";
    if (population::names_class(rule)) {
        target += fmt::format(":{}", rule.material ? to_string(*rule.material) : rule.use);
    }
    for (const PlaceId id : rule.ids) {
        target += fmt::format(":{}", id);
    }
    for (const std::string& source : rule.sources) {
        target += ':' + source;
    }
    return target;
}

std::vector<Diagnostic> check_rules(const Census& census, const Town& town, std::optional<TimeOfDay> time,
                                    UnknownIds unknown_ids) {
    population::PlaceFinder finder{town};
    std::map<std::string, bool> has_class;
    std::vector<Diagnostic> faults;
    const auto add = [&](Severity severity, const AllocationRule& rule, std::string message, std::string advice) {
        faults.push_back({severity, rule.where, std::move(message), std::move(advice)});
    };
    for (const auto& rule : census.rules) {
        std::vector<std::string> wrong;
        const population::Places named = finder.named(rule, wrong);
        if (!wrong.empty()) {
            const bool skip = unknown_ids == UnknownIds::skip;
            add(skip ? Severity::warning : Severity::error, rule,
                fmt::format("this rule needs {} of the map, but {}",
                            rule.place == PlaceKind::building ? "buildings" : "roads", listed(wrong, 20)),
                skip ? (named.empty() ? "the rule is skipped" : "the rule's other places are used")
                     : "use this map's own IDs, or set `skip-unknown-ids` in gisini-gen");
        }
        if (!rule.use.empty() && !town.details.has_uses && !finder.names_residences(rule)) {
            add(Severity::error, rule, "this rule names a use, but the map has no buildings.csv that gives uses",
                "mapconv and mapgen write that file; or name the buildings by ID");
            continue;
        }
        if (time && !rule.is_active(*time)) {
            continue;
        }
        if (!std::ranges::all_of(named, [&](std::size_t i) { return finder.is_open(rule.place, i); })) {
            add(Severity::warning, rule,
                rule.place == PlaceKind::building ? "this rule puts people in a building whose use is none"
                                                  : "this rule puts people in a tunnel, or on a road closed to walkers",
                {});
        }
        if (population::names_class(rule)) {
            const std::string name{rule.material ? to_string(*rule.material) : rule.use};
            if (!has_class.contains(name)) {
                has_class[name] = !finder.of_class(rule).empty();
            }
            if (!has_class[name]) {
                add(time ? Severity::error : Severity::warning, rule, fmt::format("the map has no {} building", name),
                    fmt::format("name a {} that the map has, or remove the rule", rule.material ? "material" : "use"));
            }
        }
    }
    return faults;
}

HeadCount head_count(const Census& census, const Town& town, TimeOfDay time) {
    HeadCount count;
    if (census.civilian_num) {
        count.base = static_cast<double>(*census.civilian_num);
    } else if (census.population_density) {
        count.square_kilometres = census.map_dimension.value_or(town.extent.width() * town.extent.height() / 1e6);
        count.base = *census.population_density * *count.square_kilometres;
    } else if (const double residents = town.details.residents(); residents > 0) {
        count.base = residents;
        count.is_from_residents = true;
    } else {
        throw Error{census.where, "the census has neither civilian_num nor population_density"};
    }
    const bool daytime = time.minutes >= 7 * 60 && time.minutes < 18 * 60;
    count.reduction_ratio = census.civilian_reduction_ratio.value_or(1);
    count.daytime_ratio = daytime ? census.daytime_population_ratio.value_or(1) : 1;
    count.exact = count.base * count.reduction_ratio * count.daytime_ratio;
    // The nudge rounds a decimal half upwards even where its binary form falls just short.
    const double rounded = std::round(count.exact * (1 + 1e-15));
    if (!(rounded <= HeadCount::limit)) {
        throw Error{census.where,
                    fmt::format("this makes {:.12g} civilians at {}, more than the limit of 50 million", rounded,
                                to_string(time)),
                    "lower civilian_num, population_density or civilian_reduction_ratio"};
    }
    count.civilians = static_cast<std::size_t>(rounded);
    return count;
}

}  // namespace scenario
