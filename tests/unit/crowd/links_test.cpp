#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace scenario::test {
namespace {

constexpr double storey_side = 10;

/// Each level has a goal in a corner, and links of any kind, width and length lead to the next.
Layout random_building(Random& random) {
    Layout layout{.metres_per_pixel = 1};
    const auto levels = static_cast<LevelIndex>(random.between(2, 4));
    const auto anywhere = [&] { return Point{random.uniform(2, storey_side), random.uniform(0.3, storey_side - 0.3)}; };
    // In a stairwell, each flight starts where the last one ends.
    const Point well = anywhere();
    const bool has_well = random.below(2) == 0;
    for (LevelIndex level = 0; level < levels; ++level) {
        layout.levels.push_back({.contour = rectangle({0, 0}, {storey_side, storey_side}),
                                 .goals = {{level == 0 ? "exit" : std::to_string(level), {rectangle({0, 0}, {1, 2})}}},
                                 .level = std::to_string(level),
                                 .elevation = 3.0 * level});
        for (int link = level == 0 ? 0 : random.between(1, 2); link > 0; --link) {
            const bool is_in_well = has_well && link == 1;
            layout.links.push_back(
                {.kind = static_cast<LinkKind>(random.below(3)),
                 .name = "link",
                 .ends = {{{level - 1, is_in_well ? well : anywhere()}, {level, is_in_well ? well : anywhere()}}},
                 .width = random.uniform(0.6, 2),
                 .length = random.uniform(0.5, 9),
                 .direction = link == 1 ? Direction::both : static_cast<Direction>(random.below(3))});
        }
    }
    return layout;
}

TEST(Links, LoseNobodyHoldNoMoreThanTheirStorageAndNeverLock) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed, "building"};
        const Field field = build_field(random_building(random));
        const std::vector<Link>& links = field.layout().links;
        std::vector<Trip> trips(static_cast<std::size_t>(random.between(60, 160)));
        for (Trip& trip : trips) {
            trip.position = {random.uniform(2, storey_side - 0.3), random.uniform(0.3, storey_side - 0.3)};
            trip.walker = {.goal = random.below(field.level_count()), .speed = random.uniform(0.7, 2)};
            trip.level = static_cast<std::uint16_t>(random.below(field.level_count()));
        }

        RunOptions options{.seed = seed, .egress = {.belts_run = seed % 2 == 0}};
        std::set<AgentId> present;
        std::set<AgentId> gone;
        options.watch = [&](const PeopleInside& building) {
            const std::vector<AgentState> agents = building.agents();
            std::set<AgentId> now;
            for (const AgentState& agent : agents) {
                ASSERT_TRUE(now.insert(agent.id).second && !gone.contains(agent.id)) << agent.id;
            }
            std::ranges::set_difference(present, now, std::inserter(gone, gone.end()));
            present = now;
        };
        Reporter silent;
        const RunResult result = run_crowd(field, trips, options, silent);

        ASSERT_EQ(result.count(Fate::arrived), trips.size());
        EXPECT_EQ(gone.size(), trips.size());
        std::size_t flights = 0;
        for (std::size_t person = 0; person < trips.size(); ++person) {
            EXPECT_EQ(result.outcomes[person].level, trips[person].walker.goal);
            flights += std::max(result.outcomes[person].level, LevelIndex{trips[person].level}) -
                       std::min(result.outcomes[person].level, LevelIndex{trips[person].level});
        }
        std::size_t rides = 0;
        for (std::size_t link = 0; link < links.size(); ++link) {
            // An escalator has a place for each 0.5 by 0.4 m, and the others 2.5 on a square metre.
            const bool is_belt = links[link].kind == LinkKind::escalator && options.egress.belts_run;
            const double storage = (is_belt ? 5 : 2.5) * links[link].width * links[link].length;
            EXPECT_LE(static_cast<double>(result.links[link].max_held), std::max(2.0, storage));
            rides += result.links[link].people;
        }
        EXPECT_GE(rides, flights);
    }
}

/// 100 people climb three flights 1.2 m wide, and 100 come down them. The stairwell is at one end of each floor.
RunResult meet_in_stairwell(Point floor) {
    Layout layout{.metres_per_pixel = 1};
    const Point well{0.3, floor.y / 2};
    for (LevelIndex level = 0; level < 4; ++level) {
        layout.levels.push_back({.contour = rectangle({0, 0}, floor),
                                 .goals = {{std::to_string(level), {rectangle({floor.x - 1, 0}, floor)}}},
                                 .level = std::to_string(level),
                                 .elevation = 3.0 * level});
        if (level > 0) {
            layout.links.push_back(
                {.name = "well", .ends = {{{level - 1, well}, {level, well}}}, .width = 1.2, .length = 6});
        }
    }
    Random random{1, "meeting"};
    std::vector<Trip> trips;
    for (int person = 0; person < 200; ++person) {
        const bool climbs = person % 2 == 0;
        trips.push_back({.position = {random.uniform(1, floor.x - 2), random.uniform(0.3, floor.y - 0.3)},
                         .walker = {.goal = climbs ? 3U : 0U},
                         .level = static_cast<std::uint16_t>(climbs ? 0 : 3)});
    }
    Reporter silent;
    return run_crowd(build_field(layout), trips, {}, silent);
}

TEST(Links, LetTwoCrowdsThatMeetInAStairwellShareItsFlow) {
    const RunResult result = meet_in_stairwell({12, 12});
    EXPECT_EQ(result.count(Fate::arrived), 200);
    // Both ways together, the stair passes 1.01 persons a second for each metre of its width less 0.3 m.
    const double least_seconds = 200 / (1.012 * 0.9);
    EXPECT_GT(result.end_time, least_seconds);
    EXPECT_LT(result.end_time, 1.5 * least_seconds);
}

TEST(Links, LetBothCrowdsThroughWhereEachFillsTheOthersCorridor) {
    EXPECT_EQ(meet_in_stairwell({40, 2}).count(Fate::arrived), 200);
}

}  // namespace
}  // namespace scenario::test
