#include "libscenario/pedestrian/layout/plan_levels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::layout {
namespace {

std::optional<double> storey_in_words(const std::string& name) {
    const std::size_t first = std::min(name.find_first_of("0123456789"), name.size());
    const std::size_t end = std::min(name.find_first_not_of("0123456789", first), name.size());
    const auto number = level_number(name.substr(first, end - first));
    std::string word = lower_case(name.substr(0, first) + name.substr(end));
    std::erase_if(word, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
    for (const std::string_view filler : {"floor", "level", "storey"}) {
        word.erase(std::min(word.find(filler), word.size()), filler.size());
    }
    const auto is_one_of = [&](std::string_view words) { return std::ranges::count(split(words, " "), word) > 0; };
    if (is_one_of("b bf basement lg lowerground u ug kg untergeschoss")) {
        return -number.value_or(1);
    }
    if (is_one_of("og obergeschoss")) {
        return number.value_or(1);
    }
    if (!number) {
        return is_one_of("g gf ground eg erdgeschoss rdc") ? std::optional{0.0} : std::nullopt;
    }
    // In L-1, the dash may or may not be a minus sign.
    const bool has_dash = first > 0 && name[first - 1] == '-';
    return !has_dash && (word.empty() || is_one_of("l lvl f fl e etage st nd rd th")) ? number : std::nullopt;
}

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

void stack_levels(std::vector<PlanLevel>& levels, const FloorPlan& plan,
                  const std::optional<std::map<std::string, double>>& numbers) {
    const auto number = [&](std::size_t level) {
        return numbers ? numbers->at(levels[level].name) : static_cast<double>(level);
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

std::optional<std::map<std::string, double>> storey_numbers(const std::vector<std::string>& names) {
    std::map<std::string, double> numbers;
    std::set<double> taken;
    bool has_words = false;
    for (const std::string& name : names) {
        const auto plain = level_number(name);
        const auto number = plain ? plain : storey_in_words(name);
        if (!number || !taken.insert(*number).second) {
            return std::nullopt;
        }
        numbers[name] = *number;
        has_words = has_words || !plain;
    }
    // In B1, 1F and 2F, the ground is 1F.
    if (has_words && !taken.contains(0)) {
        std::ranges::for_each(numbers, [](auto& level) { level.second -= level.second > 0 ? 1 : 0; });
    }
    return numbers;
}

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
    const auto numbers = storey_numbers(names);
    const auto height = [&](const std::string& name) {
        return measured ? plan.elevations.at(name) : numbers ? numbers->at(name) : 0;
    };
    std::ranges::stable_sort(names, {}, height);
    if (!measured && !numbers) {
        std::vector<std::string> quoted(names.size());
        std::ranges::transform(names, quoted.begin(), in_quotes);
        reporter.warn({plan.where.file},
                      "the names of the levels do not tell their order, so from the lowest up it is assumed to be " +
                          listed(quoted, 40),
                      "number them, with 0 for the ground and -1 below it");
    }
    std::vector<PlanLevel> levels;
    levels.reserve(names.size());
    for (const std::string& name : names) {
        levels.push_back({name, measured ? height(name) : 0});
    }
    if (!measured) {
        stack_levels(levels, plan, numbers);
    }
    return levels;
}

}  // namespace scenario::layout
