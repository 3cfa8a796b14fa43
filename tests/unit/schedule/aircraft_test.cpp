#include <scenario/formats/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/airport/schedule/aircraft.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

/// One aircraft's time at the airport, as the test made it.
struct Visit {
    std::string name;
    Period period;
};

/// Aircraft that come and go, in shuffled rows, some of them with codeshares.
std::string random_board(Random& random, std::vector<Visit>& visits) {
    std::vector<std::string> rows;
    for (int tail = random.between(1, 6); tail > 0; --tail) {
        Minutes time = 0;
        for (int visit = random.between(1, 4); visit > 0; --visit) {
            const Minutes arrival = time + random.between(60, 400);
            time = arrival + random.between(20, 700);
            const std::string name =
                visits.emplace_back(Visit{fmt::format("F{}", visits.size()), {arrival, time}}).name;
            for (const auto& [type, minute] : {std::pair{"arrival", arrival}, {"departure", time}}) {
                const std::string common = fmt::format(",{},{},{},{},", type, clock_time(minute), name, name);
                rows.push_back(fmt::format("{}{}N{}\n", name, common, tail));
                rows.resize(rows.size() + random.below(2), fmt::format("X{}{}\n", name, common));
            }
        }
    }
    std::string text = "flight,type,time,from,to,tail\n";
    while (!rows.empty()) {
        std::swap(rows[random.below(rows.size())], rows.back());
        text += rows.back();
        rows.pop_back();
    }
    return text;
}

/// The periods for which the schedule has the aircraft at a gate, under tow or parked.
std::vector<Period> places_of(const Schedule& day, const Visit& visit, const Procedures& procedures) {
    std::vector<Period> places;
    for (const Stay& stay : day.stays) {
        if (day.flights[stay.first_flight()].name != visit.name) {
            continue;
        }
        places.push_back(planned_period(day, stay, procedures));
        if (stay.other_part && stay.arrival) {
            const Period parked = parked_period(day, stay, procedures);
            places.insert(places.end(), {{parked.start - procedures.tow_time, parked.start},
                                         parked,
                                         {parked.end, parked.end + procedures.tow_time}});
        }
    }
    std::ranges::sort(places, {}, &Period::start);
    return places;
}

TEST(Aircraft, AreInExactlyOnePlaceFromArrivalToDeparture) {
    Random random{1, "aircraft"};
    Reporter reporter;
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Visit> visits;
        const Source board{"board.csv", random_board(random, visits)};
        SCOPED_TRACE(board.bytes);
        const Procedures procedures{.tow_time = random.uniform(1, 30)};
        const Minutes tow_after = least_towed_stay(procedures) + random.between(0, 600);
        const ScheduleDialect dialect{.tow_after = tow_after};
        Schedule day = ScheduleReader{dialect, reporter}.read(board, {.count = 3});
        split_long_stays(day, tow_after);  // A second time changes nothing.
        ASSERT_EQ(day.flights.size(), 2 * visits.size());
        std::size_t long_stays = 0;
        for (const Visit& visit : visits) {
            Minutes reached = visit.period.start;
            for (const Period& place : places_of(day, visit, procedures)) {
                EXPECT_NEAR(place.start, reached, 1e-9);
                EXPECT_GT(place.end, place.start);
                reached = place.end;
            }
            EXPECT_EQ(reached, visit.period.end);
            long_stays += visit.period.end - visit.period.start > tow_after ? 1 : 0;
        }
        EXPECT_EQ(day.tows(), 2 * long_stays);
        for (std::uint32_t flight = 0; flight < day.flights.size(); ++flight) {
            const Stay& stay = day.stays[day.flights[flight].stay];
            EXPECT_TRUE(stay.arrival == flight || stay.departure == flight);
            EXPECT_TRUE(!stay.other_part || day.stays[*stay.other_part].other_part == day.flights[flight].stay);
        }
    }
}

TEST(Aircraft, NeedAsManyParkingStandsAsAreParkedInAnyMinute) {
    Random random{1, "parking"};
    Reporter reporter;
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<Visit> visits;
        const Schedule day =
            ScheduleReader{{}, reporter}.read({"board.csv", random_board(random, visits)}, {.count = 3});
        std::size_t most = 0;
        for (int minute = 0; minute < 4400; ++minute) {
            most = std::max<std::size_t>(most, std::ranges::count_if(visits, [&](const Visit& visit) {
                                             const auto [in, out] = visit.period;
                                             return out - in > 180 && minute >= in + 25 + 15 && minute < out - 30 - 15;
                                         }));
        }
        EXPECT_NO_THROW(schedule::check_parking(day, {}, most, reporter));
        if (most > 0) {
            EXPECT_THROW(schedule::check_parking(day, {}, most - 1, reporter), Error);
        }
    }
}

TEST(Closures, RecurOnEveryDayAfterTheSchedule) {
    Random random{1, "closures"};
    Reporter reporter;
    for (int trial = 0; trial < 100; ++trial) {
        std::string cell;
        std::vector<bool> closed(1440);
        for (int count = random.between(1, 3); count > 0; --count) {
            const int start = random.between(0, 1439);
            const int length = random.between(1, 900);
            cell += fmt::format("{}-{}|", clock_time(start), clock_time((start + length) % 1440));
            for (int minute = start; minute < start + length; ++minute) {
                closed[minute % 1440] = true;
            }
        }
        const Gate gate =
            ScheduleReader{{}, reporter}.read_gates({.table = Source{"gates.csv", "gate,closed\n1," + cell}}).front();
        int longest = 0;
        for (int minute = 0, open = 0; minute < 2880; ++minute) {
            open = closed[minute % 1440] ? 0 : open + 1;
            longest = std::max(longest, open);
        }
        EXPECT_EQ(longest_opening(gate), longest) << cell;
        for (int probe = 0; probe < 50; ++probe) {
            const int minute = random.between(0, probe % 2 == 0 ? 4000 : 1'000'000);
            EXPECT_EQ(next_closure(gate, {minute + 0.0, minute + 1.0}).has_value(), closed[minute % 1440])
                << cell << minute;
        }
    }
}

}  // namespace
}  // namespace scenario
