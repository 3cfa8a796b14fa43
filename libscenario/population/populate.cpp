#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "libscenario/population/places.hpp"
#include "libscenario/population/pool.hpp"

namespace scenario {
namespace {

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

/// The floor or the ceiling, and exact on average.
std::size_t round_at_random(double exact, Random& random) {
    const double whole = std::floor(exact);
    return static_cast<std::size_t>(whole) + (random.uniform() < exact - whole ? 1 : 0);
}

/// Systematic rounding: the running total is rounded with one random offset, so every run of neighbouring cells (a
/// year, a band, a gender) gets the floor or the ceiling of its share.
Pool make_people(const Census& census, Population& population, Random random) {
    const auto genders = gender_shares(census);
    const auto ages = age_shares(census);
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
            tally.expected = static_cast<double>(total) * genders.at(gender) * ages.at(gender).at(band);
            running += tally.expected / Census::years_per_band;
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

void apply_rules(const Town& town, const Census& census, TimeOfDay time, Pool& pool, Population& population,
                 Random random) {
    const Pool everybody = pool;
    const TownIndex index{town};
    std::map<Material, PlaceChooser> by_material;
    population.rules.resize(census.rules.size());
    for (std::size_t i = census.rules.size(); i-- > 0;) {
        const AllocationRule& rule = census.rules[i];
        const Pool::Group group{rule.gender, rule.min_age, rule.max_age};
        auto& tally = population.rules[i];
        tally.matching = everybody.count(group);
        if (!rule.is_active(time)) {
            continue;
        }
        if (rule.material && !by_material.contains(*rule.material)) {
            by_material.emplace(*rule.material, PlaceChooser::whole_map(town, PlaceKind::building, rule.material));
        }
        const PlaceChooser named = PlaceChooser::named(town, index, rule);
        const PlaceChooser& places = rule.material ? by_material.at(*rule.material) : named;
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

void place_the_rest(const Town& town, Pool& pool, Population& population, Random random) {
    population.unclaimed = pool.count({});
    population.indoors.expected = population.interior_ratio * static_cast<double>(population.unclaimed);
    population.indoors.placed = round_at_random(population.indoors.expected, random);
    for (const auto& [kind, people] : {std::pair{PlaceKind::building, population.indoors.placed},
                                       std::pair{PlaceKind::road, population.unclaimed - population.indoors.placed}}) {
        const PlaceChooser places = PlaceChooser::whole_map(town, kind);
        if (places.empty() && people > 0) {
            throw Error{fmt::format("the map has no {}, yet interior_ratios puts {} people there",
                                    kind == PlaceKind::building ? "buildings" : "roads", people)};
        }
        pool.take({}, people, random, population.civilians);
        places.place(std::span{population.civilians}.last(people), random);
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
    Pool pool = make_people(census, population, {seed, "ages"});
    apply_rules(town, census, time, pool, population, {seed, "rules"});
    place_the_rest(town, pool, population, {seed, "places"});
    Random{seed, "order"}.shuffle(population.civilians);
    return population;
}

}  // namespace scenario
