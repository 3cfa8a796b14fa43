#include "libscenario/pedestrian/layout/plan_levels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::layout {
namespace {

/// In the order in which they first appear.
template <typename Counts>
std::vector<std::string> levels_named_by(const FloorPlan& plan, const Counts& counts) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Feature& feature : plan.features) {
        for (const std::string& level : feature.levels) {
            if (counts(feature.kind) && seen.insert(level).second) {
                names.push_back(level);
            }
        }
    }
    return names;
}

std::vector<std::string> levels_with_floor(FloorPlan& plan, Reporter& reporter) {
    const auto is_everywhere = [](const Feature& feature) { return is_floor(feature.kind) && feature.levels.empty(); };
    if (std::ranges::none_of(plan.features, is_everywhere)) {
        return levels_named_by(plan, is_floor);
    }
    std::vector<std::string> all = levels_named_by(plan, [](Kind) { return true; });
    if (all.size() < 2 || levels_named_by(plan, [](Kind kind) { return !is_place(kind); }).size() > 1) {
        return all;
    }
    std::ranges::transform(all, all.begin(), in_quotes);
    reporter.warn({plan.where.file}, fmt::format("the levels {} are put on the one floor that is drawn", listed(all)),
                  "give each floor its `level` and draw the stairs, or read one level with `level`");
    std::ranges::for_each(plan.features, [](Feature& feature) { feature.levels.clear(); });
    return {};
}

/// What the links say of the rise from one level to the next.
std::optional<double> stated_rise(const FloorPlan& plan, const std::string& lower, const std::string& upper) {
    for (const Feature& feature : plan.features) {
        if (is_link(feature.kind) && feature.rise && std::ranges::count(feature.levels, lower) > 0 &&
            std::ranges::count(feature.levels, upper) > 0) {
            return *feature.rise / static_cast<double>(feature.levels.size() - 1);
        }
    }
    return std::nullopt;
}

void stack_levels(std::vector<PlanLevel>& levels, const FloorPlan& plan, bool numbered) {
    const auto number = [&](std::size_t level) {
        return numbered ? level_number(levels[level].name).value_or(0) : static_cast<double>(level);
    };
    std::size_t ground = 0;
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const auto rise = stated_rise(plan, levels[level - 1].name, levels[level].name);
        levels[level].elevation =
            levels[level - 1].elevation + rise.value_or(usual_rise * (number(level) - number(level - 1)));
        ground = std::abs(number(level)) <= std::abs(number(ground)) ? level : ground;
    }
    const double shift = usual_rise * number(ground) - levels[ground].elevation;
    for (PlanLevel& level : levels) {
        level.elevation = std::round((level.elevation + shift) * 1000) / 1000 + 0.0;
        level.elevation_assumed = true;
    }
}

}  // namespace

std::vector<PlanLevel> settle_levels(FloorPlan& plan, Reporter& reporter) {
    std::vector<std::string> names = levels_with_floor(plan, reporter);
    if (names.size() > most_levels) {
        throw Error{plan.where, fmt::format("the plan has {} levels, and the limit is {}", names.size(), most_levels),
                    "read one of them with `level`"};
    }
    if (names.size() < 2) {
        return {{names.empty() ? "" : names.front()}};
    }
    const bool measured = std::ranges::all_of(names, [&](const auto& name) { return plan.elevations.contains(name); });
    const bool numbered = std::ranges::all_of(names, [](const auto& name) { return level_number(name).has_value(); });
    const auto height = [&](const std::string& name) {
        return measured ? plan.elevations.at(name) : numbered ? level_number(name).value_or(0) : 0;
    };
    std::ranges::stable_sort(names, {}, height);
    std::vector<PlanLevel> levels;
    levels.reserve(names.size());
    for (const std::string& name : names) {
        levels.push_back({name, measured ? height(name) : 0});
    }
    if (!measured) {
        stack_levels(levels, plan, numbered);
    }
    return levels;
}

}  // namespace scenario::layout
