#include "libscenario/town/population/homes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace scenario::population {
namespace {

struct StageOfLife {
    int oldest{};
    double home_by_day{};
};

/// Our assumption. For ages spread evenly over 0-79, it makes 35%.
constexpr std::array<StageOfLife, 5> stages_of_life{{{5, 0.4}, {18, 0.1}, {64, 0.3}, {79, 0.7}, {255, 0.9}}};
constexpr std::size_t pupils = 1;

using StageCounts = std::array<std::size_t, stages_of_life.size()>;

std::size_t stage_of(int age) {
    return std::ranges::lower_bound(stages_of_life, age, {}, &StageOfLife::oldest) - stages_of_life.begin();
}

/// How many of each stage are at home, if `total` are. All their odds of being there are scaled by one factor.
StageCounts count_at_home(const StageCounts& people, std::size_t total, Random& random) {
    const auto expected = [&](std::size_t stage, double log_factor) {
        const double usual = stages_of_life.at(stage).home_by_day;
        return static_cast<double>(people.at(stage)) / (1 + (1 - usual) / usual * std::exp(-log_factor));
    };
    double low = -50;
    double high = 50;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        double sum = 0;
        for (std::size_t stage = 0; stage < people.size(); ++stage) {
            sum += expected(stage, middle);
        }
        (sum < static_cast<double>(total) ? low : high) = middle;
    }
    // Systematic rounding keeps the total.
    StageCounts at_home{};
    double running = random.uniform(1e-4, 1 - 1e-4);
    for (std::size_t stage = 0; stage < people.size(); ++stage) {
        running += expected(stage, high);
        at_home.at(stage) = static_cast<std::size_t>(running);
        running -= std::floor(running);
    }
    return at_home;
}

PlaceChooser homes_of(const Town& town, const PlaceFinder& finder, Reporter& reporter) {
    if (PlaceChooser by_residents{town, finder, {PlaceKind::building, PlaceKind::road}}; !by_residents.empty()) {
        return by_residents;
    }
    Places homes = finder.used_as({BuildingUse::home});
    if (homes.empty()) {
        homes = finder.all_open(PlaceKind::building);
        reporter.warn({}, "buildings.csv has no home, so people live in every building");
    }
    return {town, PlaceKind::building, homes};
}

}  // namespace

double usual_home_ratio(TimeOfDay time, const std::array<double, Pool::years>& people) {
    double all = 0;
    double at_home = 0;
    for (int age = 0; age < std::ssize(people); ++age) {
        all += people.at(age);
        at_home += people.at(age) * stages_of_life.at(stage_of(age)).home_by_day;
    }
    const double by_day = all > 0 ? std::round(at_home / all * 1e6) / 1e6 : 1;
    // Everybody is at home from 21:00 to 6:00, and the day lasts from 9:00 to 17:00.
    const double hour = time.minutes / 60.0;
    return std::lerp(1.0, by_day, std::clamp(std::min((hour - 6) / 3, (21 - hour) / 4), 0.0, 1.0));
}

void place_by_use(const Town& town, const PlaceFinder& finder, std::span<Civilian> indoors, Population& population,
                  Random& random, Reporter& reporter) {
    using Use = BuildingUse;
    const PlaceChooser homes = homes_of(town, finder, reporter);
    population.at_home.expected = *population.home_ratio * static_cast<double>(indoors.size());
    population.at_home.placed = round_at_random(population.at_home.expected, random);
    if (population.at_home.placed == indoors.size()) {
        homes.place(indoors, random);
        return;
    }
    const PlaceChooser schools{town, PlaceKind::building, finder.used_as({Use::school})};
    const PlaceChooser workplaces{town, PlaceKind::building,
                                  town.details.has_uses
                                      ? finder.used_as({Use::work, Use::shop, Use::hospital, Use::hotel})
                                      : finder.all_open(PlaceKind::building)};
    StageCounts people{};
    for (const Civilian& civilian : indoors) {
        ++people.at(stage_of(civilian.age));
    }
    StageCounts left_at_home = count_at_home(people, population.at_home.placed, random);
    std::size_t without_work = 0;
    for (Civilian& civilian : indoors) {
        const std::size_t stage = stage_of(civilian.age);
        const PlaceChooser& away = stage == pupils && !schools.empty() ? schools : workplaces;
        const bool stays = left_at_home.at(stage) > 0;
        left_at_home.at(stage) -= stays ? 1 : 0;
        without_work += !stays && away.empty() ? 1 : 0;
        (stays || away.empty() ? homes : away).place({&civilian, 1}, random);
    }
    if (without_work > 0) {
        population.at_home.placed += without_work;
        reporter.warn({}, fmt::format("the map has no work or shop, so {} more stay at home", without_work));
    }
}

}  // namespace scenario::population
