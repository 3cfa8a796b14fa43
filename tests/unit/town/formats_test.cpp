#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/rescue.hpp>

#include <array>
#include <sstream>

#include "tests/support/support.hpp"

namespace scenario {
namespace {

using testing::HasSubstr;
using Bins = std::array<std::string, 3>;

Bins bins_in(const std::filesystem::path& folder) {
    return {read_source(folder / "node.bin").bytes, read_source(folder / "road.bin").bytes,
            read_source(folder / "building.bin").bytes};
}

Bins bins_of(const LegacyMap& map) {
    std::array<std::ostringstream, 3> out;
    write_legacy_map(out[0], out[1], out[2], map);
    return {out[0].str(), out[1].str(), out[2].str()};
}

LegacyMap map_of(const Bins& bins) {
    return read_legacy_map({"node.bin", bins[0]}, {"road.bin", bins[1]}, {"building.bin", bins[2]});
}

std::string mutated(std::string bytes, Random& random) {
    const std::size_t at = random.below(bytes.size());
    switch (random.below(3)) {
        case 0:
            return bytes.erase(at, random.below(12));
        case 1:
            return bytes.insert(at, bytes.substr(random.below(bytes.size()), random.below(12)));
        default:
            bytes[at] = static_cast<char>(random());
            return bytes;
    }
}

/// How many of 400 damaged copies `read` refuses. Any other way of failing fails the test.
int refusals(const std::string& bytes, const std::function<void(const std::string&)>& read) {
    Random random{1, "damage"};
    int count = 0;
    for (int round = 0; round < 400; ++round) {
        count += test::error_of([&] { read(mutated(bytes, random)); }).find("error: ") != std::string::npos ? 1 : 0;
    }
    return count;
}

ModernMap house_on_a_road() {
    return {.buildings = {{7, {{{0, 0}, 9}, {{4, 0}}, {{4, 5}}, {{0, 5}}}, 3, Material::steel, 2}},
            .roads = {{9, {{{4, 0}, 7}, {{0, 0}}, {{0, -2.5}}, {{4, -2.5}}}}}};
}

TEST(LegacyMap, RealMapsComeBackAsTheSameBytes) {
    if (!exists(test::data_path("maps"))) {
        GTEST_SKIP() << "the real maps are absent";
    }
    for (const char* name : {"maps/Kobe", "maps/Kobe_4", "maps/Southampton"}) {
        const Bins bins = bins_in(test::data_path(name));
        EXPECT_TRUE(bins_of(map_of(bins)) == bins) << name;
        EXPECT_THAT(kernel_problems(map_of(bins)), testing::IsEmpty()) << name;
    }
}

TEST(LegacyMap, WhateverIsAcceptedComesBackAsTheSameBytes) {
    const Bins whole = bins_of(generate_town({.buildings = 4}));
    for (std::size_t file = 0; file < whole.size(); ++file) {
        const auto round_trip = [&](const std::string& bytes) {
            Bins bins = whole;
            bins.at(file) = bytes;
            const LegacyMap map = map_of(bins);
            EXPECT_TRUE(bins_of(map) == bins);
            static_cast<void>(kernel_problems(map));
            static_cast<void>(make_town(map));
        };
        EXPECT_THAT(refusals(whole.at(file), round_trip), testing::AllOf(testing::Gt(100), testing::Lt(400)));
    }
}

TEST(LegacyMap, EachOfTheKernelsRulesIsChecked) {
    const auto problems_after = [](const std::function<void(LegacyMap&)>& spoil) {
        LegacyMap map = generate_town({.buildings = 3});
        spoil(map);
        return kernel_problems(map);
    };
    using testing::Contains;
    EXPECT_THAT(problems_after([](auto& map) { map.nodes[0].edges.pop_back(); }), Contains(HasSubstr("does not list")));
    EXPECT_THAT(problems_after([](auto& map) { map.nodes[0].edges.push_back(999); }), Contains(HasSubstr("lists 999")));
    EXPECT_THAT(problems_after([](auto& map) { map.roads[0].lanes_to_head = 3; }), Contains(HasSubstr("lanes")));
    EXPECT_THAT(problems_after([](auto& map) { map.nodes.push_back({999}); }), Contains(HasSubstr("2 parts")));
    EXPECT_THAT(problems_after([](auto& map) { map.nodes.push_back({1}); }), Contains(HasSubstr("ID 1 is used twice")));
}

TEST(ModernMap, SharesEdgesAndReadsBack) {
    std::ostringstream out;
    write_map_gml(out, house_on_a_road());
    const std::string text = out.str();
    const Town town = make_town(read_map_gml({"map.gml", text}));
    EXPECT_EQ(town.buildings.at(0).floor_area, 4 * 5 * 3);
    EXPECT_EQ(town.buildings[0].material, Material::steel);
    EXPECT_THAT(town.buildings[0].entrances, testing::ElementsAre(Point{2, 0}));
    EXPECT_EQ(town.roads.at(0).surface, 10);
    // Six nodes and seven edges take the IDs up to 15, passing over 7 and 9.
    EXPECT_THAT(text, testing::AllOf(HasSubstr("gml:id=\"15\""), testing::Not(HasSubstr("gml:id=\"16\""))));
    EXPECT_GT(refusals(text, [](const auto& bytes) { static_cast<void>(make_town(read_map_gml({"map.gml", bytes}))); }),
              200);
}

TEST(ModernMap, DeepNestingIsRefused) {
    std::string text = "<map xmlns='urn:roborescue:map:gml'>";
    for (int depth = 0; depth < 1000; ++depth) {
        text += "<a>";
    }
    EXPECT_THAT(test::error_of([&] { return read_map_gml({"map.gml", text}); }), HasSubstr("nested deeper"));
}

TEST(Scenario, SamplesHoldTheSamePeopleAndSurviveDamage) {
    Reporter quiet;
    const Town town = read_town(test::source_path("maps/town"), quiet);
    for (const std::string name : {"gisini-1.txt", "gisini-old-1.txt", "scenario-1.xml"}) {
        const Source source = read_source(test::source_path("tests/samples/rescue/" + name));
        const Scenario scenario = read_scenario(source, town, quiet);
        ASSERT_EQ(scenario.civilians.size(), 2);
        EXPECT_TRUE(scenario.civilians[0].indoors);
        EXPECT_EQ(scenario.civilians[0].age, name == "gisini-old-1.txt" ? Civilian::unknown_age : 34);
        EXPECT_EQ(scenario.civilians[1].offset, name == "scenario-1.xml" ? 0 : 4204);
        std::ostringstream out;
        write_scenario(out, scenario, scenario_format(source), {}, quiet);
        EXPECT_TRUE(source.bytes.ends_with(out.str())) << out.str();
        const auto read_start = [&](const std::string& bytes) {
            static_cast<void>(read_scenario({name, bytes}, town, quiet));
        };
        EXPECT_GT(refusals(source.bytes, read_start), 50);
    }
}

TEST(Mapdata, DamagedFilesAreRefusedOrPopulate) {
    Reporter quiet;
    const Town town = make_town(generate_town({30, 1, {431, 323, 334}, {60, 648, 354}}));
    for (const char* name : {"maps/town/mapdata.txt", "tests/samples/rescue/mapdata-1.json"}) {
        const auto read = [&](const std::string& bytes) {
            const Census census = read_mapdata({name, bytes}, quiet);
            if (const auto people = head_count(census, town, {720}).civilians; people < 10'000) {
                EXPECT_EQ(populate(town, census, {720}, 1, quiet).civilians.size(), people);
            }
        };
        EXPECT_GT(refusals(read_source(test::source_path(name)).bytes, read), 50);
    }
}

}  // namespace
}  // namespace scenario
