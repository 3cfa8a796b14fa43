#include <scenario/formats/layout.hpp>
#include <scenario/random.hpp>

#include <nlohmann/json.hpp>

#include <numeric>
#include <set>
#include <sstream>

#include "formats/pedestrian/layout/json.hpp"
#include "formats/pedestrian/layout/legend.hpp"
#include "libscenario/pedestrian/layout/terminal.hpp"
#include "tests/support/support.hpp"

namespace scenario::layout {
namespace {

using test::error_of;
using testing::HasSubstr;

Layout layout_in(const std::string& text) {
    Reporter silent;
    return read_layout({"in.json", text}, silent);
}

std::string layout_text(const Layout& layout) {
    std::ostringstream out;
    write_layout(out, layout);
    return out.str();
}

std::string with_contour(const std::string& more) {
    return "{\"contour\": [[0,0],[9,0],[9,9]],\n" + more + "}";
}

Shape dot_at(Point centre, std::string id) {
    return {rectangle(centre - Point{1, 1}, centre + Point{1, 1}), std::move(id)};
}

TEST(LayoutFile, TheFirstSampleReadsAndIsWrittenBack) {
    const Source sample = read_source(test::source_path("tests/samples/layout-1.json"));
    const Layout layout = layout_in(sample.bytes);
    EXPECT_EQ(layout.metres_per_pixel, 0.1);
    EXPECT_EQ(layout.gates.shapes.at(1).id, "7");
    EXPECT_EQ(obstacles(layout).size(), 2U);
    EXPECT_EQ(layout_text(layout), sample.bytes);
}

TEST(LayoutFile, LutonLosesNothingButItsPlanesWrongIds) {
    const auto path = test::data_path("airport/luton-layout.json");
    if (!std::filesystem::exists(path)) {
        GTEST_SKIP() << "the real data is absent";
    }
    const Source source = read_source(path);
    const Layout layout = layout_in(source.bytes);
    auto original = nlohmann::json::parse(source.bytes);
    auto written = nlohmann::json::parse(layout_text(layout));
    original["items"]["planes"].erase("ids");
    written["items"]["planes"].erase("ids");
    for (const auto& member : original.items()) {
        EXPECT_TRUE(written[member.key()] == member.value()) << member.key();
    }
    // Every plane at Luton stands just to the right of its gate's bridge.
    for (const Shape& plane : layout.items.at(1).shapes) {
        const Point offset =
            centroid(plane.outline) - centroid(layout.gates.shapes.at(std::stoi(plane.id) - 1).outline);
        EXPECT_TRUE(offset.x > 200 && offset.x < 500 && std::abs(offset.y) < 600) << plane.id;
    }
}

TEST(LayoutFile, OnlyTheContourIsNeeded) {
    const Layout layout = layout_in(with_contour(R"("gates": {"points": [[[1,1],[2,1],[2,2]]]}, "items": null)"));
    EXPECT_EQ(layout.gates.shapes.at(0).id, "1");
    EXPECT_FALSE(layout.metres_per_pixel);
}

TEST(LayoutFile, FaultsNameTheirLineAndKey) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"("holes": [[[0,0],[1,"a"],[2,2]]])", "holes/0/1"},
        {R"("metres-per-pixel": 0)", "metres-per-pixel"},
        {R"("format-version": 3)", "format-version 3 is newer"},
        {R"("gates": {"points": [[[0,0]],[[1,1]]], "ids": [1,"1"]})", "gates/ids/1"},
        {R"("gates": {"points": [[[0,0]]], "ids": []})", "gates/ids"},
        {R"("objects": {"shop": {"color": "red"}})", "objects/shop/color"},
        {R"("objects": [])", "objects"},
        {R"("goals": {"exit": [[0,0],[1,1],[2,0]]})", "goals/exit"},
        {R"("image-size": [0, 5])", "image-size"}};
    for (const auto& fault : faults) {
        EXPECT_THAT(error_of([&] { layout_in(with_contour(fault.first)); }),
                    HasSubstr("in.json:2: error: " + fault.second));
    }
    EXPECT_THAT(error_of([] { layout_in("[1]"); }), HasSubstr("not a layout"));
}

TEST(LayoutFile, AMisspeltKeyIsPointedOut) {
    test::Recorder recorder;
    std::ignore = read_layout({"in.json", with_contour(R"("meters-per-pixel": 1)")}, recorder);
    EXPECT_THAT(recorder.messages, testing::ElementsAre(HasSubstr("'metres-per-pixel'")));
}

TEST(LayoutFile, AnyValueInAnyPlaceIsReadOrRefused) {
    const auto sample = nlohmann::json::parse(read_source(test::source_path("tests/samples/layout-1.json")).bytes);
    const auto leaves = sample.flatten();
    const auto values = nlohmann::json::parse(R"([null, true, -1, 1e300, "x", [], {}, [[]], [1, 2], {"points": 3}])");
    Random random{1, "test"};
    int refused = 0;
    for (const auto& leaf : leaves.items()) {
        nlohmann::json::json_pointer place{leaf.key()};
        while (!place.parent_pointer().empty() && random.below(2) == 0) {
            place.pop_back();
        }
        auto damaged = sample;
        damaged[place] = values[random.below(values.size())];
        refused += error_of([&] {
                       std::ignore = layout_from_json(parse_json({"in", damaged.dump()}), {"in"});
                   }).starts_with("in:")
                       ? 1
                       : 0;
    }
    EXPECT_GT(refused, leaves.size() / 2);
}

TEST(Pairing, IsTheBestOfAllPermutations) {
    for (int seed = 0; seed < 40; ++seed) {
        Random random{1U * seed, "test"};
        const auto somewhere = [&] { return Point{1.0 * random.between(0, 99), 1.0 * random.between(0, 99)}; };
        std::vector<Point> gates(random.between(1, 5));
        std::vector<Point> planes(random.between(1, 5));
        Layout layout{.items = {{"planes"}}};
        for (Point& gate : gates) {
            gate = somewhere();
            layout.gates.shapes.push_back(dot_at(gate, std::to_string(layout.gates.shapes.size())));
        }
        for (Point& plane : planes) {
            plane = somewhere();
            layout.items[0].shapes.push_back(dot_at(plane, "0"));
        }
        const auto cost = [&](std::size_t plane, std::size_t gate) {
            const bool real = plane < planes.size() && gate < gates.size();
            return real ? dot(planes[plane] - gates[gate], planes[plane] - gates[gate]) : 0;
        };
        std::vector<std::size_t> order(std::max(gates.size(), planes.size()));
        std::iota(order.begin(), order.end(), 0);
        double best = 1e9;
        do {
            double sum = 0;
            for (std::size_t i = 0; i < order.size(); ++i) {
                sum += cost(i, order[i]);
            }
            best = std::min(best, sum);
        } while (std::ranges::next_permutation(order).found);

        pair_planes(layout);
        double sum = 0;
        std::set<std::string> taken;
        for (std::size_t i = 0; i < planes.size(); ++i) {
            if (const std::string& id = layout.items[0].shapes[i].id; id.size() == 1) {
                sum += cost(i, std::stoul(id));
                taken.insert(id);
            }
        }
        EXPECT_EQ(sum, best);
        EXPECT_EQ(taken.size(), std::min(gates.size(), planes.size()));
    }
}

TEST(Goals, APointBecomesASquareOfTwoMetres) {
    Layout layout{.metres_per_pixel = 0.25};
    add_goal_point(layout, "exit", {10, 20});
    add_goal_point(layout, "exit", {50, 20});
    ASSERT_EQ(layout.goals.size(), 1U);
    EXPECT_EQ(layout.goals[0].areas.at(1), rectangle({46, 16}, {54, 24}));
}

TEST(Terminal, EveryFormHasRoomForItsGates) {
    for (const auto form : {TerminalForm::linear, TerminalForm::pier, TerminalForm::satellite}) {
        for (int count = 1; count <= most_generated_gates; count += count < 52 ? 1 : 224) {
            const Layout layout = generate_terminal(form, count, 1);
            EXPECT_EQ(std::ssize(layout.gates.shapes), count);
            EXPECT_LT(layout.image_size->width * layout.image_size->height, 1'000'000'000);
        }
    }
}

TEST(LegendFile, ShuffledTextIsReadOrRefusedWithItsLine) {
    std::vector<std::string> words{"objects:", "items:", "gates:", "1,2,3", "4, 5, 6", "300,0", "shop", "nofill",
                                   "none",     "10",     "-1",     ";",     "\n",      "\n",    "#",    "="};
    Random random{1, "test"};
    for (int trial = 0; trial < 500; ++trial) {
        random.shuffle(words);
        const std::string text = std::accumulate(words.begin(), words.begin() + random.between(1, 6), std::string{},
                                                 [](const auto& all, const auto& word) { return all + word + " "; });
        EXPECT_THAT(error_of([&] { std::ignore = complete_legend(read_legend({"legend", text})); }),
                    testing::ContainsRegex("^legend:[1-3]: error|^nothing was refused"));
    }
}

}  // namespace
}  // namespace scenario::layout
