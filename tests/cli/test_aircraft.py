"""Schedules as aircraft: tails, codeshares, tows, types, and the plans that are written back."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

import pytest
import real_schedules
from harness import data, refused, rows, run
from schedules import CLEAN, figures, flights, simulate

BOARD = "schedules/sfo-board-2025-07-28_29.csv"
NIGHT = "flight,type,time,gate,tail\n" + "".join(
    f"A{n},arrival,{21 + n}:00,1,N{n}\nD{n},departure,{6 + n}:00+1,1,N{n}\n" for n in range(3)
)
CODESHARES = """flight,type,time,gate,from,tail,passengers
ZB70,arrival,8:00,1,AAA,,90
ZA10,arrival,8:00,1,AAA,N1,
ZC90,arrival,8:00,1,AAA,,
ZA11,departure,9:00,1,,N1,50
"""


def optimise(schedule, *flags):
    Path("day.csv").write_text(schedule)
    result = run("gateopt", "--schedule", "day.csv", "--replications", 0, *flags)
    result.rows = rows(result.out)
    return result


def test_tails_join_flights_of_any_table():
    assert figures("gate_out", NIGHT, "--tow-after", "never")[:2] == [1800, 1800]
    assert "overlap" in run("gateopt", "--schedule", "day.csv", "--tow-after", "never", "--check", status=1).out
    for flags in (["--no-link"], ["--max-turn", 300]):
        assert figures("gate_out", NIGHT, *flags)[0] == 21 * 60 + 25 and "tows" not in simulate(NIGHT, *flags).err


def test_tows_free_the_gate_and_need_parking_stands():
    assert figures("gate_wait", NIGHT, "--parking", 3) == [0] * 6
    assert "6 tows" in simulate(NIGHT).err
    # The third arrives at 23:00, holds its gate for 25 minutes, and is towed for 15.
    assert "too few parking stands at 23:40" in refused("gatesim", "--schedule", "day.csv", "--parking", 2)


def test_an_aircraft_that_comes_late_is_towed_late():
    day = "flight,arrival_time,departure_time,gate,delay\nF,6:00,10:00,1,240\n"
    gate_in, gate_out = (figures(name, day, "--tow-after", 180) for name in ("gate_in", "gate_out"))
    assert gate_in[1] >= gate_out[0] + 15 and gate_out[0] == 625


def test_the_two_gates_of_a_towed_row_are_written_and_read_again():
    Path("gates.csv").write_text("gate,closed\n1,12:00-23:00\n2,1:00-12:00\n")
    flags = ("--gate-table", "gates.csv", "--tow-after", 180)
    plan = optimise("flight,arrival_time,departure_time\nLONG,6:00,20:00\n", *flags)
    assert (plan.rows[0]["gate"], plan.rows[0]["departure_gate"]) == ("1", "2")
    assert [flight[3] for flight in flights(plan.out, *flags)] == ["1", "2"]


def test_a_tail_at_two_gates_keeps_one():
    day = "flight,type,time,gate,tail\nA,a,8:00,1,N\nD,d,9:00,2,N\n"
    assert "day.csv:3: note: this aircraft leaves from another gate" in simulate(day).err
    assert len({row["gate"] for row in optimise(day).rows}) == 1


def test_codeshares_are_one_flight_with_one_gate():
    assert len(flights(CODESHARES, "--codeshares", "keep")) == 4
    assert [flight[0] for flight in flights(CODESHARES)] == ["ZA10", "ZA11"]
    Path("gates.csv").write_text("gate,closed\n1,7:00-10:00\n2,\n")
    Path("transfers.csv").write_text("from,to,passengers\nZC90,ZA11,5\n")
    flags = ("--gate-table", "gates.csv", "--transfers", "transfers.csv")
    assert [row["gate"] for row in optimise(CODESHARES, *flags).rows] == ["2"] * 4


def test_a_gate_takes_aircraft_up_to_its_size():
    Path("gates.csv").write_text("gate,walk,max_size\n1,10,C\n2,200,E\n")
    day = "flight,type,time,aircraft,size\nA,a,8:00,B789,\nB,a,9:00,b738,\nC,a,9:00,A320,\n"
    day += "D,a,12:00,A388,\nE,a,14:00,ZZZZ,D\n"
    plan = optimise(day, "--gate-table", "gates.csv")
    gates = [row["gate"] for row in plan.rows]
    assert (gates[0], sorted(gates[1:3]), gates[3:]) == ("2", ["1", "2"], ["remote", "2"])
    assert "day.csv:6: warning: the aircraft type 'ZZZZ' is unknown" in plan.err
    Path("gates.csv").write_text("gate,max_size\n1,wide\n")
    assert "gates.csv:2:" in refused("gatesim", "--schedule", "day.csv", "--gate-table", "gates.csv")


def test_a_manual_gate_is_for_pinned_flights():
    Path("gates.csv").write_text("gate,walk,manual\n1,300,\n9,50,yes\n")
    plan = optimise("flight,type,time,gate,pinned\nM1,a,8:00,9,yes\nM2,a,10:00,,\n", "--gate-table", "gates.csv")
    assert [row["gate"] for row in plan.rows] == ["9", "1"]
    random_day = run("gatesim", "--gate-table", "gates.csv", "--flights", 10, "--format", "flights")
    assert {row["gate"] for row in rows(random_day.out)} == {"1"}


def test_a_load_factor_fills_the_seats_of_flights_that_do_not_say():
    Path("gates.csv").write_text("gate,walk\n1,100\n")
    day = "flight,type,time,aircraft,seats,pax\nA,a,1:00,B738,,\nB,a,2:00,B738,20,\nC,a,3:00,B738,,7\n"
    flags = ("--gate-table", "gates.csv", "--load-factor", 0.5, "--format", "passengers")
    people = run("gatesim", "--schedule", "-", *flags, stdin=day)
    names = [row["flight"] for row in rows(people.out)]
    assert [names.count(name) for name in "ABC"] == [81, 10, 7]


def test_an_option_without_effect_says_so():
    options = {"--sheet": 1, "--date-order": "dmy", "--airport": "AAA", "--codeshares": "merge", "--link": "tail"}
    options |= {"--max-turn": 60, "--load-factor": 0.8, "--tow-after": 180, "--parking": 3, "--tow-time": 5}
    message = simulate(CLEAN, "--hhmm", *(word for option in options.items() for word in option)).err
    assert [option for option in [*options, "--hhmm"] if f"{option} has no effect" not in message] == []
    assert "no effect" not in simulate(NIGHT, "--link", "tail", "--tow-after", 180, "--parking", 3).err


def test_columns_that_depend_on_the_gate_follow_it_or_get_a_warning():
    Path("gates.csv").write_text("gate,closed\n1,8:30-10:00\n2,\n")
    day = "flight,type,time,gate,Terminal,Door,Airline,pinned\n"
    day += "A,a,7:00,1,T1,West,ZA,x\nB,a,9:00,1,T1,West,ZA,\nC,a,12:00,2,T2,East,ZB,x\n"
    plan = optimise(day, "--gate-table", "gates.csv")
    assert [plan.rows[1][name] for name in ("gate", "Terminal", "Door", "Airline")] == ["2", "T2", "West", "ZA"]
    assert "'Door' seems to depend on the gate" in plan.err and "'Airline' seems" not in plan.err


def test_midway_has_32_aircraft_on_the_ground_at_night():
    flags = ("--schedule", data(real_schedules.MIDWAY), "--airport", "MDW", "--gate-count", 40, "--tow-after", "never")
    stays = rows(run("gatesim", *flags, "--format", "flights").out)
    at_three = [row for row in stays if float(row["gate_in"]) <= 27 * 60 < float(row["gate_out"])]
    assert sum(row["type"] == "arrival" for row in at_three) == 32


@pytest.mark.parametrize("tows", [(), ("--tow-after", "never")])
def test_the_board_of_san_francisco(tows):
    plan = run("gateopt", "--schedule", data(BOARD), *tows, "--steps", 1000, "--replications", 0)
    assert "2280 movements make 671 turnarounds" in plan.err
    by_tail = defaultdict(list)
    for line, row in enumerate(rows(plan.out)):
        by_tail[row["tail"]].append((datetime.fromisoformat(row["time"]), row["type"], line, row["gate"]))
    del by_tail[""]
    short = [
        one[3] == other[3]
        for visits in map(sorted, by_tail.values())
        for one, other in zip(visits, visits[1:])
        if (one[1], other[1]) == ("arrival", "departure") and (other[0] - one[0]).total_seconds() <= 180 * 60
    ]
    assert short == [True] * 531
    run("gateopt", "--schedule", "-", *tows, "--check", stdin=plan.out)
