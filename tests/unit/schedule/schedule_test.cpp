#include <scenario/formats/schedule.hpp>

#include <sstream>

#include "formats/airport/schedule/times.hpp"
#include "tests/support/support.hpp"

namespace scenario {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Schedule read_text(const std::string& text, const ScheduleDialect& dialect = {}, const GateSources& gates = {}) {
    Reporter reporter;
    return ScheduleReader{dialect, reporter}.read({"day.csv", text}, gates);
}

Schedule read_times(const std::vector<std::string>& times, DateOrder order = {}) {
    std::string text = "flight;type;time\n";
    for (const auto& time : times) {
        text += "F;arrival;" + time + "\n";
    }
    return read_text(text, {.date_order = order});
}

TEST(Times, OfDayInEverySpelling) {
    for (const char* text : {"17:30", "17:30:00", "5:30 PM", "05:30:00pm", "5:30\xE2\x80\xAFp.m.", "17h30",
                             "0.729166667", "0,729166667", "17:30:00.000"}) {
        EXPECT_EQ(read_times({text}).flights[0].time, 1050) << text;
    }
    for (const auto& [text, minutes] : {std::pair{"12:05 AM", 5.0},
                                        {"12:05 PM", 725},
                                        {"0:5", 5},
                                        {"25:10", 1510},
                                        {"1:10+1", 1510},
                                        {"5 pm", 1020},
                                        {"0:00:30", 0.5}}) {
        EXPECT_EQ(read_times({text}).flights[0].time, minutes) << text;
    }
}

TEST(Times, WithDatesInEverySpelling) {
    for (const char* text : {"2025-07-28 17:30", "2025-07-28T17:30:00Z", "2025-07-28T17:30:00-07:00", "20250728T173000",
                             "2025/07/28 05:30:00 PM", "7/28/2025 5:30 PM", "7/28/25 17:30", "28/07/2025 17:30",
                             "28.07.2025 17:30", "28-Jul-25 17:30", "July 28th, 2025 at 5:30 PM",
                             "Mon, 28 Jul 2025 17:30:00 GMT", "45866.7291666667", "1753723800", "1753723800000"}) {
        const Schedule schedule = read_times({text});
        EXPECT_EQ(schedule.first_day, 20297) << text;
        EXPECT_EQ(schedule.flights[0].time, 1050) << text;
    }
}

TEST(Times, ThatAreWrongOrUnclearAreRefusedWithTheirLine) {
    for (const char* text : {"8:60", "8.30", "830", "60", "noon", "13:00 PM", "-1:00", "8:", "9:00-10:00", "2025-07-28",
                             "2025-02-30 8:00", "13/13/2025 8:00", "99999:00", "8:00:61", "2025072808"}) {
        EXPECT_THAT(test::error_of([&] { read_times({text}); }), HasSubstr("day.csv:2:")) << text;
    }
    EXPECT_THAT(test::error_of([] { read_times({"2025-07-28 8:00", "9:00"}); }), HasSubstr("day.csv:3:"));
}

TEST(Times, TakeTheOrderOfDayAndMonthFromAnyRowOrFromTheUser) {
    EXPECT_THAT(test::error_of([] { read_times({"01/02/2025 8:00"}); }), HasSubstr("`date-order`"));
    EXPECT_EQ(read_times({"01/02/2025 8:00"}, DateOrder::day_month_year).first_day, day_number(2025, 2, 1));
    EXPECT_EQ(read_times({"01/02/2025 8:00", "01/13/2025 8:00"}).first_day, day_number(2025, 1, 2));
    EXPECT_THAT(test::error_of([] { read_times({"13/01/2025 8:00", "01/13/2025 8:00"}); }), HasSubstr("day.csv:3:"));
}

TEST(Times, StayInStepWhenTheClocksChange) {
    const Schedule schedule = read_times({"2025-03-30T03:10+02:00", "2025-03-30T01:50+01:00"});
    EXPECT_EQ(schedule.flights[0].time, 130);
    EXPECT_EQ(schedule.flights[1].time, 110);
}

TEST(Schedules, ComeBackAsTheyWereWritten) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Schedule day = random_schedule({.flights = 30, .length = 4000}, numbered_gates(12), seed);
        day.add_turnaround({.name = "a, \"b\"", .time = 10, .delay = -2.5, .from = "Rīga"}, {.name = "c", .time = 50},
                           remote_gate);
        std::ostringstream first;
        write_schedule(first, day);
        const Schedule again = read_text(first.str(), {.usual_loads = false}, {.count = 12});
        std::ostringstream second;
        write_schedule(second, again);
        EXPECT_EQ(first.str(), second.str());
        EXPECT_EQ(again.plan(), day.plan());
        EXPECT_EQ(again.flights[7].time, day.flights[7].time);
    }
}

TEST(Schedules, ThatAreDamagedAreReadOrRefused) {
    const std::string flights =
        "flight,type,time,gate,turnaround,size,pinned\nA,arr,2025-07-28 8:00,1,t,W,yes\nB,dep,28/7/25 9:00 AM,,t,W,\n";
    const std::string gates = "gate,size,closed,blocks,walk\n1,W|N,1:00-2:00|2025-07-28 3:00-4:00,2,10\n2,,,,20\n";
    constexpr std::string_view pieces = "0123456789:/-.,|\n\" aptz+";
    Random random{1, "damage"};
    int refusals = 0;
    for (int trial = 0; trial < 400; ++trial) {
        std::array texts{flights, gates};
        std::string& text = texts[random.below(2)];
        text.replace(random.below(text.size()), random.below(3), random.below(4), pieces[random.below(pieces.size())]);
        const std::string message =
            test::error_of([&] { read_text(texts[0], {}, {.table = Source{"gates.csv", texts[1]}}); });
        if (message != "nothing was refused") {
            EXPECT_THAT(message, testing::ContainsRegex("^(day|gates).csv:[0-9]+"));
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 50);
}

TEST(GateTables, RepeatUndatedClosuresOnEachDay) {
    const Schedule schedule =
        read_text("flight,type,time\nA,arrival,2025-07-28 8:00\nB,arrival,2025-07-29 8:00\n", {},
                  {.table = Source{"gates.csv", "gate,closed\n1,23:00-1:00\n2,2025-07-29 10:00-2025-07-29 11:00\n"}});
    const auto period = [](Minutes start, Minutes end) { return testing::FieldsAre(start, end); };
    EXPECT_THAT(schedule.gates[0].closed, ElementsAre(period(-60, 60), period(1380, 1500), period(2820, 2940)));
    EXPECT_THAT(schedule.gates[1].closed, ElementsAre(period(2040, 2100)));
}

TEST(OnTimeTables, LeaveTheLateAircraftOutOfDrawsForLinkedDeparturesOnly) {
    const Source table{"bts.csv",
                       "FL_DATE,OP_UNIQUE_CARRIER,OP_CARRIER_FL_NUM,TAIL_NUM,ORIGIN,DEST,CRS_DEP_TIME,CRS_ARR_TIME,DEP_"
                       "DELAY,ARR_DELAY,CANCELLED,LATE_AIRCRAFT_DELAY\n"
                       "1/2/2023 12:00:00 AM,WN,1,N1,LAX,MDW,2000,0130,30.00,35.00,0.00,\n"
                       "1/3/2023 12:00:00 AM,WN,2,N1,MDW,BWI,0210,0500,40.00,41.00,0.00,33.00\n"
                       "1/3/2023 12:00:00 AM,WN,3,N2,MDW,BWI,0600,0900,,,1.00,\n"};
    const Schedule linked = read_text(table.bytes, {.airport = "mdw"});
    ASSERT_EQ(linked.stays.size(), 1);
    EXPECT_EQ(linked.flights[0].time, 1440 + 90);
    EXPECT_EQ(linked.flights[1].delay, 40);
    EXPECT_EQ(read_text(table.bytes, {.airport = "MDW", .link = false}).flights[1].delay, 40);

    Reporter reporter;
    const DelaySamples samples = ScheduleReader{{.airport = "MDW"}, reporter}.read_delays(table);
    EXPECT_THAT(samples.arrivals, ElementsAre(35));
    EXPECT_THAT(samples.departures, ElementsAre(40));
    EXPECT_THAT(samples.of(linked, linked.flights[1]), ElementsAre(7));
}

}  // namespace
}  // namespace scenario
