#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>
#include <scenario/population.hpp>

#include <algorithm>
#include <sstream>

#include "formats/town/census/reports.hpp"
#include "formats/town/evacuation/breakdown.hpp"
#include "libscenario/town/evacuation/crowd_model.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

AllocationRule random_rule(const Town& town, std::size_t line, Random& random) {
    const int youngest = random.between(0, 80);
    return {.start = {random.between(0, 1440)},
            .end = {random.between(0, 1440)},
            .place = PlaceKind::road,
            .ids = {town.roads[random.below(town.roads.size())].id},
            .gender = random.below(2) == 0 ? std::optional{Gender::female} : std::nullopt,
            .min_age = youngest,
            .max_age = youngest + random.between(0, 40),
            .ratio = random.uniform(),
            .where = {"", line}};
}

TEST(Population, EachRuleGetsItsShareOfThoseLeft) {
    const Town town = make_town(generate_town({.buildings = 10}));
    Reporter quiet;
    Random random{1, "rules"};
    for (int round = 0; round < 100; ++round) {
        Census census{.civilian_num = random.between(0, 500), .male_num_ratio = random.uniform()};
        for (std::size_t line = 1; line <= 6; ++line) {
            census.rules.push_back(random_rule(town, line, random));
        }
        const int now = random.between(0, 1439);
        const auto people = populate(town, census, {now}, round, quiet).civilians;
        ASSERT_EQ(people.size(), *census.civilian_num);
        for (const auto& rule : census.rules) {
            double matching = 0;
            double left = 0;
            for (const auto& person : people) {
                const bool matches = person.age >= rule.min_age && person.age <= rule.max_age &&
                                     person.gender == rule.gender.value_or(person.gender);
                matching += matches ? 1 : 0;
                left += matches && person.rule <= rule.where.line ? 1 : 0;
                EXPECT_TRUE(person.rule != rule.where.line || (matches && person.place == rule.ids[0]));
            }
            const int start = rule.start.minutes % 1440;
            const int end = rule.end.minutes % 1440;
            const bool active = start < end ? now >= start && now < end : now >= start || now < end;
            const auto claimed = static_cast<double>(std::ranges::count(people, rule.where.line, &Civilian::rule));
            EXPECT_LT(std::abs(claimed - (active ? std::min(left, matching * rule.ratio) : 0)), 1);
        }
    }
}

TEST(Population, HalvesRoundUp) {
    EXPECT_EQ(head_count({.civilian_num = 25, .civilian_reduction_ratio = 0.58}, {}, {}).civilians, 15);  // 14.5
}

TEST(Thinning, EachPersonHasOneCivilianAndEachCivilianAFairShare) {
    Random random{1, "thinning"};
    for (int trial = 0; trial < 200; ++trial) {
        const double ratio = random.uniform(0.02, 1);
        const Thinning thinning{{.civilians = std::vector<Civilian>(random.between(1, 60)), .reduction_ratio = ratio}};
        EXPECT_NEAR(thinning.people(), thinning.civilians() / ratio, 0.5);
        EXPECT_EQ(thinning.first_of(thinning.civilians()), thinning.people());
        for (std::size_t person = 0; person < thinning.people(); ++person) {
            const std::size_t first = thinning.first_of(thinning.civilian_of(person));
            const std::size_t end = thinning.first_of(thinning.civilian_of(person) + 1);
            EXPECT_TRUE(first <= person && person < end);
            EXPECT_NEAR(end - first, 1 / ratio, 1.5);
        }
    }
}

TEST(Evacuation, EverybodyInASmallTownIsAccountedFor) {
    Reporter quiet;
    const Town town = make_town(generate_town({.buildings = 12}));
    const Scenario scenario{place_fixtures(town, {.refuges = {2, 2}}, 1),
                            populate(town, {.civilian_num = 30}, {}, 1, quiet).civilians};
    const Field field = build_field(street_layout(town, scenario, {}, quiet));
    const Evacuation plan = plan_evacuation(town, scenario, field, {0, 10, 1});
    const Json report = breakdown_json(plan.model->setting(), plan.model->shelters(), plan.walk({}, 0, quiet).result);
    EXPECT_EQ(report["safe"], 30);
    EXPECT_EQ(report["by_refuge"][0]["people"].get<int>() + report["by_refuge"][1]["people"].get<int>(), 30);
    std::ostringstream picture;
    write_town_picture(picture, town, {}, scenario, {});
    EXPECT_THAT(picture.str(), testing::HasSubstr("0:00: 30 civilians"));
}

}  // namespace
}  // namespace scenario
