#include <scenario/population.hpp>

#include <algorithm>

#include "libscenario/town/conversion/conversion.hpp"
#include "tests/unit/streets/towns.hpp"

namespace scenario::evacuation {
namespace {

/// One adult in the building at node 0, who sets off at 10 s for the one at node 2.
Arrival lone_walk(const HazardTimes& hazard, const quake::Damage& damage = {}) {
    const Town town = town_with_detour();
    const Scenario scenario{.civilians = {{.place = 2000, .age = 30, .indoors = true}}};
    return QueueModel{{town, scenario, hazard}, damage, {10, 10}}.run(std::array{building_shelter(town, 2)}).people[0];
}

TEST(QueueModel, AWalkerTakesTheWayThatIsLeftAtTheNextJunction) {
    const double seconds_a_metre = (lone_walk({}).time - 10) / 200;
    const Arrival arrival = lone_walk(pool_at({150, 0}, 5, 20));
    EXPECT_EQ(arrival.outcome, Outcome::safe);
    EXPECT_NEAR(arrival.time, 10 + 300 * seconds_a_metre, 1e-3);
}

TEST(QueueModel, WhoeverIsLeftOutsideIsCaughtWhenTheHazardComes) {
    const auto expect_caught = [](const Arrival& arrival, double time) {
        EXPECT_EQ(arrival.outcome, Outcome::caught);
        EXPECT_EQ(arrival.time, time);
    };
    expect_caught(lone_walk(pool_at({0, 0}, 5, 4)), 4);
    expect_caught(lone_walk(pool_at({0, 0}, 5, 900), {.people = {{0, quake::Injury::none, true}}}), 900);
    expect_caught(lone_walk(pool_at({0, 0}, 5, 900), {.roads = {{0, true, 0}}}), 900);
    // Both roads to the shelter are lost, so the walker stops at node 1.
    expect_caught(lone_walk([](Point point) { return point.x > 150 ? 20 : 900; }), 900);
    EXPECT_EQ(lone_walk(pool_at({200, 0}, 5, 20)).outcome, Outcome::cut_off);
}

TEST(QueueModel, EverybodyHasOneOutcomeAndALateHazardChangesNoArrival) {
    Reporter quiet;
    Random random{1, "hazards"};
    const LegacyMap map = generate_town({.buildings = 30});
    for (const Town& town : {make_town(map), make_town(conversion::to_modern(map, quiet).map)}) {
        Census census{.civilian_num = 600};
        census.interior_ratios.emplace().fill(0.7);
        const Scenario scenario{place_fixtures(town, {.refuges = {4, 4}}, 1),
                                populate(town, census, {}, 1, quiet).civilians};
        std::vector<Shelter> shelters = refuge_shelters(town, scenario);
        shelters[0].capacity = shelters[1].capacity = 40;
        const auto run = [&](const HazardTimes& hazard) {
            return QueueModel{{town, scenario, hazard}, {}, {0, 20}}.run(shelters);
        };
        const Result calm = run({});
        ASSERT_EQ(std::ranges::count(calm.people, Outcome::safe, &Arrival::outcome), 600);
        for (const double time : {1e6, never}) {
            EXPECT_TRUE(std::ranges::equal(run([=](Point) { return time; }).people, calm.people, {}, &Arrival::time,
                                           &Arrival::time));
        }
        for (int trial = 0; trial < 8; ++trial) {
            const Point source = town.buildings[random.below(town.buildings.size())].position;
            const double pace = random.uniform(0.2, 3);
            const Result result = run([=](Point point) {
                return distance(point, source) < 60 ? 15 + pace * distance(point, source) : never;
            });
            EXPECT_EQ(std::ranges::count(result.people, Outcome::unfinished, &Arrival::outcome), 0);
            EXPECT_GT(std::ranges::count(result.people, Outcome::caught, &Arrival::outcome), 0);
            for (Index shelter = 0; shelter < shelters.size(); ++shelter) {
                const auto is_inside = [&](const Arrival& arrival) {
                    return arrival.outcome == Outcome::safe && arrival.shelter == shelter;
                };
                EXPECT_EQ(std::ranges::count_if(result.people, is_inside), result.shelters[shelter].people);
                EXPECT_LE(result.shelters[shelter].people, shelters[shelter].capacity.value_or(600));
            }
        }
    }
}

}  // namespace
}  // namespace scenario::evacuation
