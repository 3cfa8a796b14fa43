#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "libscenario/town/population/homes.hpp"
#include "libscenario/town/population/places.hpp"
#include "libscenario/town/population/pool.hpp"

namespace scenario {
namespace {

using population::names_class;
using population::PlaceChooser;
using population::PlaceFinder;
using population::Pool;
using population::round_at_random;

template <std::size_t Size>
std::array<double, Size> normalised(std::array<double, Size> shares) {
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) {
        share = sum > 0 ? share / sum : 0;
    }
    return shares;
}

/// By Gender.
std::array<double, 3> gender_shares(const Census& census) {
    const auto rest = [](double given) { return (given > 1 ? 100 : 1) - given; };
    if (!census.male_num_ratio && !census.female_num_ratio) {
        return {1, 0, 0};
    }
    const double male = census.male_num_ratio ? *census.male_num_ratio : rest(*census.female_num_ratio);
    return normalised<3>({0, male, census.female_num_ratio.value_or(rest(male))});
}

/// By Gender. Those of unknown gender get the mean of the two lists.
std::array<Census::AgeShares, 3> age_shares(const Census& census) {
    Census::AgeShares under_80{};
    std::fill_n(under_80.begin(), 80 / Census::years_per_band, 1.0);
    const auto male = normalised(census.male_age_ratios.value_or(census.female_age_ratios.value_or(under_80)));
    const auto female = census.female_age_ratios ? normalised(*census.female_age_ratios) : male;
    Census::AgeShares both{};
    std::ranges::transform(male, female, both.begin(), std::plus{});
    return {normalised(both), male, female};
}

/// For each year of age, its share of the day's people over its share of the residents.
std::array<double, Pool::years> commuting_factors(const Census& census, const HeadCount& count) {
    std::array<double, Pool::years> factors{};
    factors.fill(1);
    if (!census.commuter_ages || count.daytime_ratio == 1 || count.civilians == 0) {
        return factors;
    }
    const int youngest = census.commuter_ages->front();
    const int oldest = census.commuter_ages->back();
    const auto commutes = [&](int age) { return age >= youngest && age <= oldest; };
    const auto genders = gender_shares(census);
    const auto ages = age_shares(census);
    double commuters = 0;
    for (std::size_t gender = 0; gender < genders.size(); ++gender) {
        for (int age = 0; age < std::ssize(factors); ++age) {
            const double share = genders.at(gender) * ages.at(gender).at(age / Census::years_per_band);
            commuters += commutes(age) ? share / Census::years_per_band : 0;
        }
    }
    const double by_day = commuters + count.daytime_ratio - 1;
    if (commuters == 0 || by_day < -1e-9) {
        throw Error{
            Location{census.where.file},
            fmt::format("daytime_population_ratio {} changes the population by {:.3g}%, but only {:.3g}% are "
                        "of commuter_ages {}-{}",
                        count.daytime_ratio, 100 * (count.daytime_ratio - 1), 100 * commuters, youngest, oldest),
            "widen commuter_ages, or bring the ratio nearer to 1"};
    }
    for (int age = 0; age < std::ssize(factors); ++age) {
        factors.at(age) = (commutes(age) ? std::max(by_day, 0.0) / commuters : 1) / count.daytime_ratio;
    }
    return factors;
}

/// Systematic rounding: the running total is rounded with one random offset, so every run of neighbouring cells (a
/// year, a band, a gender) gets the floor or the ceiling of its share.
Pool make_people(const Census& census, Population& population, Random random) {
    const auto genders = gender_shares(census);
    const auto ages = age_shares(census);
    const auto factors = commuting_factors(census, population.head_count);
    const std::size_t total = population.head_count.civilians;
    // Keeping the offset off 0 and 1 stops rounding errors from tipping a share that is a whole number.
    const double offset = random.uniform(1e-6, 1 - 1e-6);
    Pool pool;
    double running = offset;
    std::size_t made = 0;
    for (std::size_t gender = 0; gender < genders.size(); ++gender) {
        for (std::size_t age = 0; age < Pool::years; ++age) {
            const std::size_t band = age / Census::years_per_band;
            Tally& tally = population.bands.at(gender).at(band);
            const double in_band = static_cast<double>(total) * genders.at(gender) * ages.at(gender).at(band);
            const auto years = std::span{factors}.subspan(band * Census::years_per_band, Census::years_per_band);
            tally.expected = in_band * (std::accumulate(years.begin(), years.end(), 0.0) / Census::years_per_band);
            running += in_band / Census::years_per_band * factors.at(age);
            const std::size_t people = static_cast<std::size_t>(running) - made;
            pool.add(static_cast<Gender>(gender), age, people);
            tally.placed += people;
            made += people;
        }
    }
    if (made != total) {
        throw Error{census.where, "the shares of gender and age leave some people out",
                    "give each gender that has people some ages"};
    }
    return pool;
}

void apply_rules(const Town& town, PlaceFinder& finder, const Census& census, TimeOfDay time, Pool& pool,
                 Population& population, Random random) {
    const Pool everybody = pool;
    std::map<std::string, PlaceChooser> by_class;
    population.rules.resize(census.rules.size());
    for (std::size_t i = census.rules.size(); i-- > 0;) {
        const AllocationRule& rule = census.rules[i];
        const Pool::Group group{rule.gender, rule.min_age, rule.max_age};
        auto& tally = population.rules[i];
        tally.matching = everybody.count(group);
        if (!rule.is_active(time)) {
            continue;
        }
        if (names_class(rule) && !by_class.contains(target_of(rule))) {
            by_class.emplace(target_of(rule), finder.names_residences(rule)
                                                  ? PlaceChooser{town, finder, {PlaceKind::building}}
                                                  : PlaceChooser{town, PlaceKind::building, finder.of_class(rule)});
        }
        std::vector<std::string> skipped;
        const PlaceChooser named{town, rule.place, finder.named(rule, skipped)};
        const PlaceChooser& places = names_class(rule) ? by_class.at(target_of(rule)) : named;
        if (places.empty()) {
            continue;
        }
        tally.active = true;
        tally.claimed.expected = rule.ratio * static_cast<double>(tally.matching);
        tally.claimed.placed = std::min(round_at_random(tally.claimed.expected, random), pool.count(group));
        pool.take(group, tally.claimed.placed, random, population.civilians);
        const auto claimed = std::span{population.civilians}.last(tally.claimed.placed);
        places.place(claimed, random);
        for (Civilian& civilian : claimed) {
            civilian.rule = static_cast<std::uint32_t>(rule.where.line);
        }
    }
}

/// How many of each year of age no rule has taken. It goes by the exact shares, so that a few people's ages do not sway
/// it.
std::array<double, Pool::years> unclaimed_by_age(const Population& population) {
    std::array<double, Pool::years> people{};
    for (std::size_t age = 0; age < people.size(); ++age) {
        for (const auto& bands : population.bands) {
            people.at(age) += bands.at(age / Census::years_per_band).expected / Census::years_per_band;
        }
    }
    for (const Civilian& claimed : population.civilians) {
        people.at(claimed.age) = std::max(people.at(claimed.age) - 1, 0.0);
    }
    return people;
}

void place_the_rest(const Town& town, const PlaceFinder& finder, Pool& pool, Population& population, Random random,
                    Reporter& reporter) {
    population.unclaimed = pool.count({});
    population.indoors.expected = population.interior_ratio * static_cast<double>(population.unclaimed);
    population.indoors.placed = round_at_random(population.indoors.expected, random);
    for (const auto& [kind, people] : {std::pair{PlaceKind::building, population.indoors.placed},
                                       std::pair{PlaceKind::road, population.unclaimed - population.indoors.placed}}) {
        const population::Places open = finder.all_open(kind);
        const bool is_by_use = kind == PlaceKind::building && population.home_ratio;
        if (open.empty() && people > 0 && !(is_by_use && !PlaceChooser{town, finder, {PlaceKind::road}}.empty())) {
            throw Error{fmt::format("the map has no {} for people, yet interior_ratios puts {} there",
                                    kind == PlaceKind::building ? "buildings" : "roads", people)};
        }
        pool.take({}, people, random, population.civilians);
        const auto taken = std::span{population.civilians}.last(people);
        if (is_by_use) {
            population::place_by_use(town, finder, taken, population, random, reporter);
        } else {
            PlaceChooser{town, kind, open}.place(taken, random);
        }
    }
}

/// Roads that run far out of town, as in an OpenStreetMap extract, swell the area that a density is applied to.
void warn_of_empty_land(const Town& town, const Census& census, const HeadCount& count, Reporter& reporter) {
    if (!count.square_kilometres || census.map_dimension || town.buildings.empty()) {
        return;
    }
    Box built;
    for (const auto& building : town.buildings) {
        for (const Point corner : building.outline) {
            built.include(corner);
        }
    }
    if (const double spanned = built.width() * built.height() / 1e6; spanned < *count.square_kilometres / 3) {
        reporter.warn(census.where,
                      fmt::format("this density makes {} civilians over the {:.3g} km² that the roads span, but the "
                                  "buildings span only {:.3g} km²",
                                  count.civilians, *count.square_kilometres, spanned),
                      "give the inhabited area as map_dimension, or the number of people as civilian_num");
    }
}

}  // namespace

Population populate(const Town& town, const Census& census, TimeOfDay time, std::uint64_t seed, Reporter& reporter,
                    UnknownIds unknown_ids) {
    time.minutes %= TimeOfDay::day;
    auto faults = check_rules(census, town, time, unknown_ids);
    if (std::ranges::count(faults, Severity::error, &Diagnostic::severity) > 0) {
        throw Error{std::move(faults)};
    }
    for (const auto& fault : faults) {
        reporter.report(fault);
    }

    Population population{head_count(census, town, time)};
    warn_of_empty_land(town, census, population.head_count, reporter);
    population.civilians.reserve(population.head_count.civilians);
    population.interior_ratio = census.interior_ratios ? census.interior_ratios->at(time.minutes / 15) : 1;
    PlaceFinder finder{town};
    Pool pool = make_people(census, population, {seed, "ages"});
    apply_rules(town, finder, census, time, pool, population, {seed, "rules"});
    if (town.details.has_uses || town.details.residents() > 0) {
        population.home_ratio = census.home_ratios ? census.home_ratios->at(time.minutes / 15)
                                                   : population::usual_home_ratio(time, unclaimed_by_age(population));
    } else if (census.home_ratios) {
        reporter.warn({census.where.file},
                      "home_ratios has no effect, since the map has no buildings.csv that gives uses or residents");
    }
    place_the_rest(town, finder, pool, population, {seed, "places"}, reporter);
    Random{seed, "order"}.shuffle(population.civilians);
    return population;
}

}  // namespace scenario
