#include "tools/gisini-gen/fixture_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace scenario::cli {
namespace {

struct CountOption {
    const char* name;
    FixturePlan::Count FixturePlan::* count;
};

constexpr std::array<CountOption, 8> count_options{{{"fire-brigades", &FixturePlan::fire_brigades},
                                                    {"police-forces", &FixturePlan::police_forces},
                                                    {"ambulance-teams", &FixturePlan::ambulance_teams},
                                                    {"fire-stations", &FixturePlan::fire_stations},
                                                    {"police-offices", &FixturePlan::police_offices},
                                                    {"ambulance-centers", &FixturePlan::ambulance_centers},
                                                    {"refuges", &FixturePlan::refuges},
                                                    {"fires", &FixturePlan::fires}}};

std::string spelt(FixturePlan::Count count) {
    return count.min == count.max ? std::to_string(count.min) : fmt::format("{}-{}", count.min, count.max);
}

}  // namespace

FixtureOptions::FixtureOptions(Tool& tool) {
    for (const auto& [name, count] : count_options) {
        m_ranges.push_back(
            &tool.option({name, "N", "how many, or MIN-MAX"}, spelt(FixturePlan{}.*count), range(0, 1'000'000)));
    }
}

FixturePlan FixtureOptions::plan() const {
    FixturePlan counts;
    for (std::size_t i = 0; i < count_options.size(); ++i) {
        counts.*count_options.at(i).count = {m_ranges[i]->min, m_ranges[i]->max};
    }
    return counts;
}

std::vector<std::string> FixtureOptions::names() {
    std::vector<std::string> all(count_options.size());
    std::ranges::transform(count_options, all.begin(), &CountOption::name);
    return all;
}

std::vector<std::string> FixtureOptions::words() const {
    std::vector<std::string> typed;
    for (const auto& [name, count] : count_options) {
        if (spelt(plan().*count) != spelt(FixturePlan{}.*count)) {
            typed.insert(typed.end(), {fmt::format("-{}", name), spelt(plan().*count)});
        }
    }
    return typed;
}

}  // namespace scenario::cli
