#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

/// Each of the rule's IDs that is not of its kind, with what it is instead.
std::vector<std::string> misfits(const AllocationRule& rule, const TownIndex& index) {
    const bool wants_building = rule.place == PlaceKind::building;
    std::vector<std::string> found;
    for (const PlaceId id : rule.ids) {
        if (!(wants_building ? index.building(id) : index.road(id))) {
            found.push_back(fmt::format("{} is {}", id, index.describe(id)));
        }
    }
    return found;
}

}  // namespace

std::string to_string(TimeOfDay time) {
    return fmt::format("{}:{:02}", time.minutes / 60, time.minutes % 60);
}

bool AllocationRule::is_active(TimeOfDay time) const {
    const auto since_start = [&](TimeOfDay later) {
        return (later.minutes - start.minutes + TimeOfDay::day) % TimeOfDay::day;
    };
    return since_start(end) == 0 || since_start(time) < since_start(end);
}

std::vector<Diagnostic> check_rules(const Census& census, const Town& town, std::optional<TimeOfDay> time,
                                    UnknownIds unknown_ids) {
    const TownIndex index{town};
    std::set<Material> materials;
    for (const auto& building : town.buildings) {
        materials.insert(building.material);
    }
    std::vector<Diagnostic> faults;
    for (const auto& rule : census.rules) {
        if (const auto found = misfits(rule, index); !found.empty()) {
            const bool skip = unknown_ids == UnknownIds::skip;
            faults.push_back(
                {skip ? Severity::warning : Severity::error, rule.where,
                 fmt::format("this rule needs {} of the map, but {}",
                             rule.place == PlaceKind::building ? "buildings" : "roads", listed(found, 20)),
                 skip ? (found.size() == rule.ids.size() ? "the rule is skipped" : "the rule's other places are used")
                      : "use this map's own IDs, or give gisini-gen --skip-unknown-ids"});
        }
        if (rule.material && !materials.contains(*rule.material) && (!time || rule.is_active(*time))) {
            faults.push_back({time ? Severity::error : Severity::warning, rule.where,
                              fmt::format("the map has no {} building", to_string(*rule.material)),
                              "name a material that the map has, or remove the rule"});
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
