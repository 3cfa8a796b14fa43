#include "formats/town/census/reports.hpp"

#include <algorithm>

#include "formats/io/text/json.hpp"
#include "formats/io/text/print.hpp"

namespace scenario {
namespace {

Json with_tally(Json entry, const Tally& tally) {
    entry["expected"] = tally.expected;
    entry["placed"] = tally.placed;
    return entry;
}

Json head_count_json(const Census& census, const HeadCount& count) {
    const auto& area = count.square_kilometres;
    return {{"from", area ? "population_density" : "civilian_num"},
            {"population_density", area ? Json(*census.population_density) : Json()},
            {"map_dimension", area ? Json(*area) : Json()},
            {"base", count.base},
            {"civilian_reduction_ratio", count.reduction_ratio},
            {"daytime_population_ratio", count.daytime_ratio},
            {"expected", count.exact},
            {"placed", count.civilians}};
}

/// What stands in for the keys that the census lacks.
Json assumptions_json(const Census& census, const Population& population) {
    Json assumed = Json::object();
    const auto add = [&](bool is_assumed, const char* key, const Json& value) {
        if (is_assumed) {
            assumed[key] = value;
        }
    };
    const auto& area = population.head_count.square_kilometres;
    add(area && !census.map_dimension, "map_dimension", area);
    add(!census.civilian_reduction_ratio, "civilian_reduction_ratio", 1);
    add(!census.daytime_population_ratio, "daytime_population_ratio", 1);
    add(!census.male_age_ratios && !census.female_age_ratios, "ages", "evenly from 0 to 79");
    add(!census.interior_ratios, "interior_ratio", population.interior_ratio);
    add(population.home_ratio && !census.home_ratios, "home_ratio", population.home_ratio);
    add(population.home_ratio.has_value(), "school_ages", "6-18");
    return assumed;
}

}  // namespace

void write_civilians_csv(std::ostream& out, const Town& town, const std::vector<Civilian>& civilians) {
    const TownIndex index{town};
    out << "id,gender,age,place,place_id,x,y,rule\n";
    std::size_t id = 0;
    for (const auto& civilian : civilians) {
        const Point at = position_of(civilian, town, index);
        print(out, "{},{},{},{},{},{:.3f},{:.3f},{}\n", ++id, static_cast<int>(civilian.gender), int{civilian.age},
              civilian.indoors ? "building" : "road", civilian.place, at.x, at.y,
              civilian.rule > 0 ? std::to_string(civilian.rule) : "");
    }
}

void write_population_summary(std::ostream& out, const Census& census, const Population& population, TimeOfDay time,
                              std::uint64_t seed, const std::vector<std::string>& inputs) {
    Json genders = Json::array();
    Json bands = Json::array();
    for (const Gender gender : {Gender::unknown, Gender::male, Gender::female}) {
        const auto& tallies = population.bands.at(static_cast<std::size_t>(gender));
        if ((gender == Gender::unknown) == (census.male_num_ratio || census.female_num_ratio)) {
            continue;
        }
        Tally total;
        std::size_t age = 0;
        for (const Tally& tally : tallies) {
            bands.push_back(with_tally(
                {{"gender", to_string(gender)}, {"min_age", age}, {"max_age", age + Census::years_per_band - 1}},
                tally));
            total = {total.expected + tally.expected, total.placed + tally.placed};
            age += Census::years_per_band;
        }
        genders.push_back(with_tally({{"gender", to_string(gender)}}, total));
    }
    Json rules = Json::array();
    for (std::size_t i = 0; i < census.rules.size(); ++i) {
        const auto& tally = population.rules[i];
        rules.push_back(with_tally({{"line", census.rules[i].where.line},
                                    {"active", tally.active},
                                    {"matching", tally.matching},
                                    {"ratio", census.rules[i].ratio}},
                                   tally.claimed));
    }
    write_json(out,
               {{"format-version", 1},
                {"starttime", to_string(time)},
                {"seed", seed},
                {"civilians", population.head_count.civilians},
                {"head_count", head_count_json(census, population.head_count)},
                {"genders", genders},
                {"bands", bands},
                {"rules", rules},
                {"indoors", with_tally({{"unclaimed", population.unclaimed}, {"ratio", population.interior_ratio}},
                                       population.indoors)},
                {"at_home",
                 population.home_ratio ? with_tally({{"ratio", population.home_ratio}}, population.at_home) : Json()},
                {"inputs", inputs},
                {"assumed", assumptions_json(census, population)}});
}

}  // namespace scenario
