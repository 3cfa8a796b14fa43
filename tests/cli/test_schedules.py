"""Schedules as users bring them, seen through the flights that gatesim makes of them."""

import random
from pathlib import Path

import pytest
import real_schedules
from harness import data, long_check, refused, rows, run
from schedules import CLEAN, EXPECTED, figures, flights, simulate


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffSummer timetable;;;\r\n;;;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n") + ";;;\r\n",
        "Flight No.\tArr/Dep\tScheduled Time\tStand\nA1\tARR\t8:00 AM\t1\nD1\tDep\t1:30 PM\t2\nA2\tA\t25:30:00\t01\n",
        "flight,type,date,time,gate\nA1,a,31/7/25,8:00,1\nD1,d,31/7/25,13:30,2\nA2,a,1/8/25,1:30,1\n",
        CLEAN.replace("departure,13:30", "\uff24,\uff11\uff13\uff1a\uff13\uff10") + "```\n",
        "flight,arrival_time,departure_time,gate\nA1,8:00,,1\nD1,,13:30,2\nA2,25:30,,1\n",
        "flight,type,scheduled,time,gate\nA1,a,1:00,8:00,1\nD1,d,1:00,13:30,2\nA2,a,1:00,25:30,1\n",
    ],
)
def test_spellings_give_one_result(text):
    assert flights(text) == EXPECTED


def test_column_beats_our_own_name():
    text = "flight,type,Richtung,Zeit,gate\nA1,A320,a,8:00,1\nD1,B738,d,13:30,2\nA2,A320,a,25:30,1\n"
    assert flights(text, "--column", "type=richtung", "--column", "time=Zeit") == EXPECTED
    assert "--column time=HEADER" in refused("gatesim", "--schedule", "day.csv")
    assert "'Tor'" in refused("gateopt", "--schedule", "-", "--column", "gate=Tor", stdin=CLEAN)
    assert "'tor'" in refused("gateopt", "--schedule", "-", "--column", "tor=gate", stdin=CLEAN)


@pytest.mark.parametrize("mapping", ["size=Body", "body=Size"])
def test_column_joins_a_gate_table_to_the_schedule(mapping):
    Path("gates.csv").write_text("gate,Body\n1,N\n2,W\n")
    day = "flight,type,time,Size\nA,arrival,8:00,W\n"
    assert flights(day, "--gate-table", "gates.csv", "--column", mapping)[0][3] == "2"


def test_cancelled_flights_are_skipped_and_counted():
    text = CLEAN.replace("gate\n", "gate,Remark\nX,,,9,CANCELLED\n") + "Y,d,1:00,1,Canceled\n"
    text += "Z,d,1:00,1,Flight cancelled\nW,a,2:00,1,CANX\n"
    assert flights(text) == EXPECTED
    assert "skipped 4 cancelled flights" in simulate(text).err


def test_one_row_and_two_make_the_same_turnaround():
    two = "flight,type,time,gate,turnaround,delay\nF,arrival,1:00,1,t,20\nF,departure,1:35,,T,\n"
    one = "flight,arrival_time,departure_time,gate,delay\nF,1:00,1:35,1,20\n"
    assert simulate(one).out == simulate(two).out
    assert [(float(row["gate_in"]), float(row["gate_out"])) for row in rows(simulate(one).out)] == [(80, 105)] * 2


@pytest.mark.parametrize(
    "row, words",
    [
        ("B,arrival,9:00,7,,", "no gate '7'"),
        ("B,arrival,9:75,1,,", "'9:75'"),
        ("B,landed?,9:00,1,,", "'landed?'"),
        (",arrival,9:00,1,,", "no name"),
        ("B,arrival,,1,,", "no time"),
        ("B,departure,7:00,1,t,", "before it arrives"),
        ("B,arrival,9:00,1,t,", "two arrivals"),
        ("B,departure,9:00,2,t,", "one gate"),
        ("B,arrival,9:00,1,,-3", "'-3'"),
        ("B,arrival,9:00,1,,2.5", "whole number"),
        ("B,arrival,24001:00,1,,", "limit of 1000 days"),
    ],
)
def test_faults_are_refused_with_their_line(row, words):
    Path("day.csv").write_text(f"flight,type,time,gate,turnaround,passengers\nA,arrival,8:00,1,t,\n\n{row}\n")
    message = refused("gatesim", "--schedule", "day.csv", "--gate-count", 2)
    assert "day.csv:4:" in message and words in message


@long_check
def test_a_schedule_past_the_limit_is_refused_with_its_line():
    text = "flight,arrival_time,departure_time\n" + "F,1:00,2:00\n" * 500_001
    assert ":500002: error: the schedule passes the limit" in refused("gatesim", "--schedule", "-", stdin=text)


@pytest.mark.parametrize(
    "table, words",
    [
        ("gate,closed\n1,\n2,lunch\n", "not a period"),
        ("gate,closed\n1,1:00 PM-3:00 PM\n2,1:00-3:00 PM\n", "at one end only"),
        ("gate,blocks\n1,\n2,3\n", "no gate '3'"),
        ("gate\n1\n01\n", "line 2 too"),
        ("gate,walk\n1,10\n2,\n", "no walk"),
    ],
)
def test_gate_table_faults(table, words):
    Path("gates.csv").write_text(table)
    message = refused("gatesim", "--schedule", "-", "--gate-table", "gates.csv", stdin=CLEAN)
    assert "gates.csv:3:" in message and words in message


@pytest.mark.parametrize("row, words", [("A9,D1,5", "'A9'"), ("A2,D1,5", "before"), ("A1,D1,", "no passengers")])
def test_transfer_faults(row, words):
    Path("transfers.csv").write_text(f"from,to,passengers\n{row}\n")
    message = refused("gatesim", "--schedule", "-", "--transfers", "transfers.csv", stdin=CLEAN)
    assert "transfers.csv:2:" in message and words in message


def test_nycflights13():
    text = (
        "year,month,day,dep_time,sched_dep_time,dep_delay,arr_time,sched_arr_time,arr_delay,"
        "carrier,flight,tailnum,origin,dest\n"
        "2013,1,1,517,515,2,830,819,11,UA,1545,N14228,EWR,IAH\n"
        "2013,1,1,533,529,4,850,830,20,UA,1714,N24211,LGA,IAH\n"
        "2013,1,2,NA,1630,NA,NA,1815,NA,EV,4308,N18120,EWR,RDU\n"
        "2013,1,2,3,5,-2,NA,300,NA,B6,7,N1,EWR,BQN\n"
    )
    assert [found[:3] for found in flights(text, "--airport", "EWR", "--gate-count", 1)] == [
        ("UA1545", "departure", 315),
        ("B67", "departure", 1445),
    ]
    assert "--airport EWR" in refused("gatesim", "--schedule", "day.csv", "--gate-count", 1)
    assert "EWR or LGA" in refused("gatesim", "--schedule", "day.csv", "--airport", "JFK")


def test_midway_has_its_published_flights_and_delays():
    result = simulate(data(real_schedules.MIDWAY), "--airport", "MDW", "--gate-count", 200, "--no-link")
    found = rows(result.out)
    assert "3 cancelled flights and 6 diverted arrivals" in result.err
    for kind, count, delay in (("arrival", 219 + 224, 1540 + 3215), ("departure", 224 + 224, 3543 + 3669)):
        delays = [float(row["total_delay"]) for row in found if row["type"] == kind]
        assert (len(delays), sum(delays)) == (count, delay)
    assert sum(float(row["scheduled"]) >= 2880 for row in found) == 8


@pytest.mark.parametrize("name, heading", [("gate", "Assigned Gate"), ("delay", "Delay in min")])
def test_a_heading_that_only_resembles_ours_gets_a_warning(name, heading):
    day = f"flight,type,time,{heading}\nA1,arrival,8:00,2\n"
    assert f"--column {name}=" in simulate(day, "--gate-count", 3).err
    assert "warning" not in simulate(day, "--gate-count", 3, "--column", f"{name}={heading}").err


@pytest.mark.parametrize("stand_in", ["1899-12-30", "1899-12-31", "1900-01-01"])
def test_the_date_column_beats_the_stand_in_date_of_a_bare_time(stand_in):
    day = f"flight,type,date,time,gate\nA,a,2025-07-28,{stand_in} 08:00:00,1\nB,a,2025-07-29,{stand_in} 08:00:00,1\n"
    assert [found[2] for found in flights(day)] == [480, 1920]


@pytest.mark.parametrize("heading, one, other", [("Datum", "28.07.2025", "29.07.2025"), ("Day", "Mon", "Tue")])
def test_days_that_are_not_read_get_a_warning(heading, one, other):
    day = f"flight,type,time,gate,{heading}\nA,arrival,8:00,1,{one}\nB,arrival,8:00,1,{other}\n"
    assert f"the days in '{heading}' are not read" in simulate(day).err
    assert "warning" not in simulate(day.replace(other, one)).err


def gate_given(accepted, region):
    Path("gates.csv").write_text(f"gate;region\n1;{accepted}\n")
    return flights(f"flight,type,time,region\nA,arrival,8:00,{region}\n", "--gate-table", "gates.csv")[0][3]


@pytest.mark.parametrize("mark", ["-", "N/A", "NA", "TBD", "tba", "nan", "\u2013"])
def test_a_mark_for_no_value_accepts_all_on_either_side(mark):
    assert gate_given(mark, "EU") == gate_given("EU", mark) == "1"


def test_na_is_a_value_where_both_tables_have_it():
    Path("gates.csv").write_text("gate,region\n1,EU\n2,NA\n")
    day = "flight,type,time,region\nA,a,8:00,NA\nB,a,9:00,NA\nC,a,10:00,EU\nD,a,11:00,EU\n"
    assert [found[3] for found in flights(day, "--gate-table", "gates.csv")] == ["2", "2", "1", "1"]


@pytest.mark.parametrize("accepted, warned", [("EU, AS", True), ("AS/EU", True), ("Any", True), ("AS", False)])
def test_a_gate_rule_in_another_spelling_gets_a_warning(accepted, warned):
    assert gate_given(accepted, "EU") == "remote"
    assert ("gates.csv:2: warning:" in simulate(Path("day.csv"), "--gate-table", "gates.csv").err) == warned


def test_each_run_says_how_it_read_the_table():
    text = "Summer\nFlight No.,type,time,gate,Crew\nA1,a,8:00,1,x\nTotal,,,1,\n\nSource: a made-up office, 2025\n"
    assert simulate(text).err == (
        "day.csv: note: read 'Flight No.' as flight, type, time and gate; not read: 'Crew'; "
        "skipped line 1 (above the header), line 4 (total) and line 6 (footnote)\n"
    )


@pytest.mark.parametrize(
    "headings, cells, read, other",
    [("STA,Flight time", "8:00,2:15", "Flight time", "STA"), ("scheduled,time", "8:00,2:15", "time", "scheduled")],
)
def test_two_columns_for_one_role_get_a_warning(headings, cells, read, other):
    day = f"flight,type,gate,{headings}\nA1,arrival,1,{cells}\n"
    message = simulate(day).err
    assert f"'{read}' is read, and '{other}' is ignored" in message and "--column time=" in message
    assert figures("scheduled", day, "--column", f"time={other}") == [480]
    assert "warning" not in simulate(day, "--column", f"time={other}").err


@pytest.mark.parametrize("one, other", [("45", "30"), ("37", "52"), ("0:45", "0:30"), ("45 min", "30 min")])
def test_a_turnaround_column_that_could_be_minutes_is_refused(one, other):
    day = f"flight,type,time,gate,turnaround\nA1,a,8:00,1,{one}\nA2,a,9:00,1,{other}\nD1,d,15:00,1,{one}\n"
    assert "--column turnaround=" in refused("gatesim", "--schedule", "-", stdin=day)
    assert figures("gate_in", day, "--column", "turnaround=") == [480, 540, 870]
    assert figures("gate_in", day, "--column", "turnaround=turnaround") == [480, 900, 480]


@pytest.mark.parametrize("encoding", ["UTF-16", "CP1252"])
def test_other_encodings(encoding):
    Path("day.txt").write_text("flight\ttype\ttime\tgate\r\nA1\ta\t8:00\tS\u00fcd 1\r\n", encoding=encoding)
    assert flights(Path("day.txt"), "--encoding", encoding)[0][3] == "S\u00fcd 1"
    assert "--encoding" in refused("gatesim", "--schedule", "day.txt")
    assert "is not ASCII text" in refused("gatesim", "--schedule", "day.txt", "--encoding", "ASCII")
    assert "known encoding" in refused("gatesim", "--schedule", "day.txt", "--encoding", "Morse", status=2)


def test_hhmm_is_read_where_the_table_or_the_user_shows_it():
    assert figures("scheduled", "flight,sta,std,gate\nZ,0520,0745,1\nY,2330,40,1\n") == [320, 465, 1410, 1480]
    unclear = "flight,sta,std,gate\nZ,830,1045,1\n"
    assert "--hhmm" in refused("gatesim", "--schedule", "-", stdin=unclear)
    assert figures("scheduled", unclear, "--hhmm") == [510, 645]


def test_many_rows_do_not_make_a_number_a_time():
    day = "flight,type,time,gate\n" + "".join(f"F{hour},a,{hour}30,1\n" for hour in range(1, 20))
    assert "--hhmm" in refused("gatesim", "--schedule", "-", stdin=day)


def test_a_table_of_arrivals_alone():
    day = "Flight Number,Origin Airport,Scheduled Arrival Time\n11,CLT,13:59\n"
    assert flights(day, "--gate-count", 1) == [("11", "arrival", 839, "1")]
    assert "--column arrival_time=" in refused("gatesim", "--schedule", "-", stdin=day.replace("Scheduled", "Due"))


def test_column_takes_the_short_names_of_a_legs_times():
    legs = "callsign,origin,destination,firstseen,lastseen\nX1,LFPG,EDDF,1735717380,1735721760\n"
    flags = ("--airport", "EDDF", "--gate-count", 1, "--column", "std=firstseen", "--column", "sta=lastseen")
    assert flights(legs, *flags) == [("X1", "arrival", 8 * 60 + 56, "1")]


def test_a_cancellation_under_an_unknown_heading_stops_the_run():
    chance = random.Random(1)
    for word in ("Cancelled", "CANCELED", "annulliert", "Annul\u00e9", "\u6b20\u822a", "Cancelado"):
        heading, place, lost = f"h{chance.randrange(10**6)}", chance.randrange(5), chance.randrange(1, 4)
        lines = [line.split(",") for line in CLEAN.splitlines()]
        for row, cells in enumerate(lines):
            cells.insert(place, heading if row == 0 else word if row == lost else "Landed")
        day = "".join(",".join(cells) + "\n" for cells in lines)
        assert f"--column status={heading}" in refused("gatesim", "--schedule", "-", stdin=day)
        assert flights(day, "--column", f"status={heading}") == EXPECTED[:lost - 1] + EXPECTED[lost:]
        assert flights(day, "--column", "status=") == flights(day.replace(word, "Late")) == EXPECTED


def test_a_remark_under_turnarounds_is_no_flight():
    assert figures("scheduled", "flight,sta,std,gate\nA,8:00,9:00,1\nAll times are local\n") == [480, 540]


def test_rows_that_could_be_legs_or_turnarounds():
    day = "flight,from,to,sta,std,gate\nA,AAA,BBB,8:00,9:00,1\nB,CCC,AAA,10:00,11:00,1\n"
    assert "--airport none" in refused("gatesim", "--schedule", "-", stdin=day)
    assert figures("scheduled", day, "--airport", "none") == [480, 540, 600, 660]


def test_delays_that_could_be_days():
    day = "flight,type,time,gate,delay\nA,a,8:00,1,0.25\n"
    assert "--column delay=" in refused("gatesim", "--schedule", "-", stdin=day)
    assert figures("total_delay", day, "--column", "delay=delay") == [0.25]
    assert figures("total_delay", day.replace("0.25", "0:00:15")) == [0.25]


def test_an_offset_on_only_some_times_is_refused():
    day = "flight,type,time,gate\nA,a,8:00,1\nB,a,1:10+01,1\n"
    assert ":3: error: this time has an offset" in refused("gatesim", "--schedule", "-", stdin=day)


def test_a_row_may_pass_midnight_but_not_have_its_times_swapped():
    assert figures("scheduled", "date,flight,sta,std,gate\n2025-07-28,A,23:30,0:40,1\n") == [1410, 1480]
    assert "before it arrives" in refused("gatesim", "--schedule", "-", stdin="flight,sta,std,gate\nA,9:00,8:00,1\n")


def test_a_table_of_legs():
    legs = "flight,origin,destination,std,sta\nZ1,AAA,BBB,23:10,0:40\nZ2,BBB,AAA,7:50,9:00\nZ3,CCC,AAA,23:30,1:05\n"
    found = flights(legs + "Z4,BBB,CCC,1:00,2:00\n", "--airport", "aaa", "--gate-count", 2)
    assert [flight[1:3] for flight in found] == [("departure", 1390), ("arrival", 540), ("arrival", 1505)]
    assert "--airport AAA" in refused("gatesim", "--schedule", "-", "--gate-count", 2, stdin=legs)


def test_dates_that_may_start_with_their_year():
    day = "flight,type,time,gate\nA1,a,25/07/28 8:00,1\nA2,a,25/07/29 8:00,1\n"
    assert "--date-order" in refused("gatesim", "--schedule", "-", stdin=day)
    assert figures("scheduled", day, "--date-order", "ymd") == [480, 1920]


def test_closures_follow_the_clock_into_summer_time():
    Path("gates.csv").write_text("gate,closed\n1,23:00-5:00\n")
    times = ["2025-03-29T12:00+01:00", "2025-03-30T05:10+02:00", "2025-03-30T23:10+02:00"]
    day = "flight,type,time,gate\n" + "".join(f"A,arrival,{time},1\n" for time in times)
    assert figures("gate_wait", day, "--gate-table", "gates.csv") == [0, 0, 350]


def test_a_daily_closure_recurs_after_the_last_flight():
    Path("gates.csv").write_text("gate,walk,closed\n1,100,0:00-5:00\n2,500,\n")
    day = "flight,type,time,gate,passengers,delay\nA1,arrival,23:50,1,100,0\nA2,arrival,23:00,1,100,120\n"
    assert figures("gate_in", day, "--gate-table", "gates.csv") == [1740, 1765]
    inputs = ("--schedule", "day.csv", "--gate-table", "gates.csv")
    assert "day.csv:2: closed" in run("gateopt", *inputs, "--check", status=1).out
    assert rows(run("gateopt", *inputs, "--replications", 0).out)[0]["gate"] == "2"


def test_a_queue_meets_a_daily_closure_for_as_long_as_it_lasts():
    Path("gates.csv").write_text("gate,closed\n1,8:30-8:00\n")
    day = "flight,type,time,gate\n" + "".join(f"A{number},arrival,8:00,1\n" for number in range(20))
    assert figures("gate_in", day, "--gate-table", "gates.csv") == [480 + 1440 * number for number in range(20)]


def test_repeated_rows_get_a_warning():
    assert "day.csv:5: warning: this row repeats line 2" in simulate(CLEAN + "a1,ARR,08:00,1\n").err


def test_gates_that_are_spelt_nearly_alike_are_one():
    names = ["A1", "A 1", "a-01", "\uff21\uff11", "1-1", "11"]
    day = "flight,type,time,gate\n" + "".join(f"F,a,{hour}:00,{name}\n" for hour, name in enumerate(names))
    assert [flight[3] for flight in flights(day)] == ["A1"] * 4 + ["1-1", "11"]
    assert "'A 1' as 'A1'" in simulate(day).err


def test_a_pin_is_yes_or_no_or_a_gate():
    day = "flight,type,time,gate,pinned\nA1,a,8:00,1,{}\nA2,a,8:00,2,{}\n"
    for pins in (("ja", "nein"), ("\u2713", "")):
        assert [flight[3] for flight in flights(day.format(*pins))] == ["1", "2"]
    assert [flight[3] for flight in flights(day.format("7", ""))] == ["7", "2"]
    assert "neither yes nor no" in refused("gatesim", "--schedule", "-", stdin=day.format("tak", "nie"))


@pytest.mark.parametrize("delays", ["DEP_DELAY,ARR_DELAY", "DEP_DELAY_NEW,ARR_DELAY_NEW"])
def test_a_real_departure_is_as_late_as_it_was(delays):
    text = (
        f"FL_DATE,OP_CARRIER_FL_NUM,TAIL_NUM,ORIGIN,DEST,CRS_DEP_TIME,CRS_ARR_TIME,{delays},LATE_AIRCRAFT_DELAY\n"
        "2024-06-03,1,N1,STL,MDW,0900,1000,40,40,0\n2024-06-03,2,N1,MDW,DTW,1025,1225,70,70,40\n"
    )
    assert figures("total_delay", text, "--airport", "MDW", "--gate-count", 1) == [40, 70]


def test_midway_turnarounds_keep_their_real_delays():
    def departure_delays(*flags):
        found = rows(simulate(data(real_schedules.MIDWAY), "--airport", "MDW", "--gate-count", 200, *flags).out)
        return [float(row["total_delay"]) for row in found if row["type"] == "departure"]

    linked = departure_delays()
    assert sum(linked) == pytest.approx(3543 + 3669, rel=0.02)
    assert all(delay >= real for delay, real in zip(linked, departure_delays("--no-link")))


@pytest.mark.parametrize("last, words", [("Total,15", "line 4 (total)"), ("Zusammen,15", "4: warning: 'Zusammen'")])
def test_the_last_row_of_a_gate_table_is_no_gate_without_a_word(last, words):
    Path("gates.csv").write_text(f"gate,walk\n1,5\n2,10\n{last}\n")
    assert words in simulate(CLEAN, "--gate-table", "gates.csv").err
