#include <scenario/evacuation.hpp>
#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/rescue.hpp>
#include <scenario/population.hpp>
#include <scenario/town.hpp>

#include <sstream>

#include "client.hpp"

using namespace scenario;

namespace {

void use_maps(const std::string& folder) {
    LegacyMap map = generate_town(TownPlan{20, 1, {}, {}});
    link_nodes(map);
    check(kernel_problems(map).empty() && map.buildings.size() < TownPlan::most_buildings, "generate_town");
    std::ostringstream nodes;
    std::ostringstream roads;
    std::ostringstream buildings;
    write_legacy_map(nodes, roads, buildings, map);
    const LegacyMap again = read_legacy_map({"n", nodes.str()}, {"r", roads.str()}, {"b", buildings.str()});
    check(make_town(again).buildings.size() == 20 && again.node_header.zone == 5, "legacy maps");

    const LegacyMap::Node node{1, {2000, 3000}, {4}, 0, {}, std::nullopt};
    const LegacyMap::Road road{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
    const LegacyMap::Building building{1, {}, 2, 3, 4, 5, 6, {7}, 8, 9, 10, Material::steel, {}, 11};
    check(node.position.metres() == Point{2, 3} && road.width == 10 && road.declared_size == 17 &&
              building.total_area == 10 && !to_string(building.material).empty(),
          "LegacyMap's members");

    const ModernMap::Area area{1, {{{0, 0}, std::nullopt}, {{9, 0}}, {{9, 9}}}, 2, Material::wood, 3};
    std::ostringstream gml;
    write_map_gml(gml, ModernMap{{area}, {}});
    const ModernMap modern = read_map_gml({"map.gml", gml.str()});
    check(
        modern.buildings[0].importance == 3 && area.outline().size() == 3 && make_town(modern).buildings[0].floors == 2,
        "modern maps");

    const MapFolder content = read_map_folder(folder, MapKind::legacy);
    check(
        holds_map(folder) && std::holds_alternative<LegacyMap>(content.map) && content.georeference.crs == "EPSG:30165",
        "read_map_folder");
}

void use_town_members() {
    const Town town{{Town::Building{1, Material::reinforced_concrete, 2, 50, {1, 1}, rectangle({0, 0}, {5, 5}), {}}},
                    {Town::Road{2, 40, {{0, 8}, {10, 8}}, 10'000, 4, rectangle({0, 6}, {10, 10})}},
                    {Town::Node{3, {0, 8}}},
                    Box{},
                    Georeference{"", {}}};
    const TownIndex index{town};
    check(index.building(1) == 0 && index.road(2) == 0 && index.node(3) == 0 && !index.describe(1).empty(),
          "TownIndex");
    const Civilian civilian{2, 5000, Gender::female, Civilian::unknown_age, false, 0};
    check(position_of(civilian, town, index) == position_on(town.roads[0], 5000) &&
              to_string(civilian.gender) == "female",
          "position_of");
    Random random{1, "client"};
    check(contains(town.buildings[0].outline, random_point_in(town.buildings[0].outline, {1, 1}, random)) &&
              bounding_box(town).width() >= 5,
          "random_point_in");
    const Fixture fixture{Fixture::Kind::refuge, 1, 0, "", {}, {}, {}};
    check(is_facility(fixture.kind) && is_rescuer(Fixture::Kind::police_force), "Fixture");
}

Census use_census(const Town& town, Reporter& reporter) {
    const Census ages = read_age_table({"ages.csv", "age,male,female\n20-24,10,10\n"}, reporter);
    Census census = read_mapdata({"mapdata.txt", "civilian_num 10\n"}, reporter, MapdataChecks{&town, &ages});
    census.rules.push_back(
        AllocationRule{{60}, {120}, PlaceKind::building, {town.buildings[0].id}, {}, {}, 0, 99, 1, {}});
    check(census.rules[0].is_active({90}) && to_string(TimeOfDay{90}) == "1:30" && census.male_num_ratio == 0.5 &&
              check_rules(census, town, std::nullopt, UnknownIds::refuse).empty() &&
              head_count(census, town, {90}).civilians == 10,
          "Census");
    std::ostringstream text;
    write_mapdata(text, census);
    write_mapdata_json(text, census);
    check(text.str().size() < mapdata_limit_bytes && Census{7, 1.0, 2.0, 0.5}.civilian_reduction_ratio == 0.5,
          "mapdata");
    return census;
}

}  // namespace

void use_towns(const std::string& folder, Reporter& reporter) {
    use_maps(folder);
    use_town_members();
    const Town town = read_town(folder, reporter);
    const Population population = populate(town, use_census(town, reporter), {90}, 1, reporter, UnknownIds::skip);
    check(population.rules[0].claimed.placed == 10 && population.unclaimed == 0, "populate");
    const FixturePlan plan{{0, 0}, {0, 0}, {0, 0}, {1, 1}, {0, 0}, {0, 0}, {0, 0}, {0, 0}};
    Scenario scenario{place_fixtures(town, plan, 1), population.civilians, {}};
    move_rescuers_off_nodes(scenario.fixtures, town);

    std::ostringstream out;
    write_scenario(out, scenario, ScenarioFormat::gisini, {"client"}, reporter);
    const Source gisini{"gisini.txt", out.str()};
    check(scenario_format(gisini) == ScenarioFormat::gisini &&
              read_scenario(gisini, town, reporter, Civilians::skip).fixtures.size() == 1 &&
              read_town_scenario(folder, gisini, reporter).scenario.civilians.size() == 10,
          "scenarios");

    const Field field = build_field(street_layout(town, scenario, {}, reporter));
    const Evacuation evacuation = plan_evacuation(town, scenario, field, EvacuationOptions{0, 1, 2, 3});
    const RunResult result = run_crowd(field, evacuation.trips, {}, reporter);
    check(evacuation.refuge_of(0, result) == scenario.fixtures[0].place && !evacuation.doors.empty() &&
              evacuation.shelters.size() == 10,
          "evacuation");
}
