#include "formats/town/census/reports.hpp"

#include <algorithm>
#include <map>

#include "formats/io/text/json.hpp"
#include "formats/io/text/print.hpp"

namespace scenario {
namespace {

Json with_tally(Json entry, const Tally& tally) {
    entry["expected"] = tally.expected;
    entry["placed"] = tally.placed;
    return entry;
}

Json head_count_json(const PopulationSummary& summary) {
    const HeadCount& count = summary.population.head_count;
    const auto& area = count.square_kilometres;
    const char* from = count.is_from_residents ? "residents" : (area ? "population_density" : "civilian_num");
    const double residents = summary.town.details.residents();
    return {{"from", summary.count_option.value_or(from)},
            {"residents", residents > 0 ? Json(residents) : Json()},
            {"population_density", area ? Json(*summary.census.population_density) : Json()},
            {"map_dimension", area ? Json(*area) : Json()},
            {"base", count.base},
            {"civilian_reduction_ratio", count.reduction_ratio},
            {"daytime_population_ratio", count.daytime_ratio},
            {"expected", count.exact},
            {"placed", count.civilians}};
}

/// What stands in for the values that nobody gave.
Json assumptions_json(const PopulationSummary& summary) {
    const Census& census = summary.census;
    const Population& population = summary.population;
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
    add(population.home_ratio.has_value(), "home_by_day",
        "40% at 0-5, 10% at 6-18, 30% at 19-64, 70% at 65-79, then 90%");
    add(summary.assumed_beds.has_value(), "beds", summary.assumed_beds);
    return assumed;
}

/// Places in no district have the last entry, whose name is null.
Json districts_json(const Town& town, const std::vector<Civilian>& civilians) {
    struct People {
        double residents{};
        std::size_t civilians{};
        std::size_t indoors{};
    };
    const PlaceDetails& details = town.details;
    std::vector<std::string> names = details.districts();
    if (names.empty()) {
        return Json::array();
    }
    std::map<std::string_view, People> people;
    std::vector<People*> of_building(town.buildings.size());
    std::vector<People*> of_road(town.roads.size());
    for (std::size_t i = 0; i < of_building.size(); ++i) {
        of_building[i] = &people[details.building_district(i)];
        of_building[i]->residents += details.building_residents(i);
    }
    for (std::size_t i = 0; i < of_road.size(); ++i) {
        of_road[i] = &people[details.road_district(i)];
        of_road[i]->residents += details.road_residents(i);
    }
    const TownIndex index{town};
    for (const Civilian& civilian : civilians) {
        People& there = *(civilian.indoors ? of_building[index.building(civilian.place).value()]
                                           : of_road[index.road(civilian.place).value()]);
        ++there.civilians;
        there.indoors += civilian.indoors ? 1 : 0;
    }
    if (people[""].civilians > 0 || people[""].residents > 0) {
        names.emplace_back();
    }
    const bool has_residents = details.residents() > 0;
    Json entries = Json::array();
    for (const std::string& name : names) {
        const People& there = people.at(name);
        entries.push_back({{"district", name.empty() ? Json() : Json(name)},
                           {"residents", has_residents ? Json(there.residents) : Json()},
                           {"civilians", there.civilians},
                           {"indoors", there.indoors}});
    }
    return entries;
}

Json difficulty_json(const Town& town, const Scenario& scenario, const population::ServerQuake& quake) {
    const population::Difficulty difficulty = difficulty_of(town, scenario, quake);
    const auto buried_for_each = [&](auto count) {
        return count > 0 ? Json(difficulty.buried_civilians / static_cast<double>(count)) : Json();
    };
    return {{"config", quake.folder},
            {"materials", quake.drawn_codes ? "random" : "map"},
            {"rescuers", difficulty.rescuers},
            {"beds", difficulty.beds},
            {"buried", difficulty.buried_civilians},
            {"buried_per_rescuer", buried_for_each(difficulty.rescuers)},
            {"buried_per_bed", buried_for_each(difficulty.beds)},
            {"rescuers_buried", difficulty.buried_rescuers}};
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

void write_population_summary(std::ostream& out, const PopulationSummary& summary) {
    const Census& census = summary.census;
    const Population& population = summary.population;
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
    write_json(
        out, {{"format-version", 1},
              {"starttime", to_string(summary.time)},
              {"seed", summary.seed},
              {"civilians", population.head_count.civilians},
              {"head_count", head_count_json(summary)},
              {"genders", genders},
              {"bands", bands},
              {"rules", rules},
              {"indoors", with_tally({{"unclaimed", population.unclaimed}, {"ratio", population.interior_ratio}},
                                     population.indoors)},
              {"at_home",
               population.home_ratio ? with_tally({{"ratio", population.home_ratio}}, population.at_home) : Json()},
              {"districts", districts_json(summary.town, summary.scenario.civilians)},
              {"difficulty", summary.quake ? difficulty_json(summary.town, summary.scenario, *summary.quake) : Json()},
              {"inputs", summary.inputs},
              {"assumed", assumptions_json(summary)}});
}

}  // namespace scenario
