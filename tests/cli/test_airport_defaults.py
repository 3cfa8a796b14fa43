"""The shortest command on an airport's own table gives figures and plans that can be used."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import real_schedules
from airport import HAND_DAY, flights, means, report, saved, table
from gate_plans import optimise
from harness import data, refused, rows, run

LANES = "checkpoint,stage,servers,service\nlanes,security,2,40\n"


def walks(**metres):
    return "--gate-table", saved("gate,walk\n" + "".join(f"{gate},{walk}\n" for gate, walk in metres.items()), "g.csv")


def loads(day, *flags):
    return Counter(row["flight"] for row in table("passengers", "--schedule", saved(day), *flags))


def test_only_places_show_codeshares_and_tails_tell_aircraft_apart():
    day = "flight,type,time,gate,from,tail\nAA1,a,8:00,1,{0},{1}\nBB7001,a,8:00,1,{0},{2}\n"
    assert list(flights(day.format("SLC", "", "N1"))) == ["BB7001"]
    assert len(flights(day.format("", "", ""))) == len(flights(day.format("SLC", "N1", "N2"))) == 2
    assert list(flights(day.format("", "", ""), "--codeshares", "merge")) == ["AA1"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_merged_flight_is_of_the_airline_at_whose_gates_it_stands(order):
    day = ["AC4468,d,9:00,F5,SMF", "UA5468,d,9:00,F5,SMF", "AC760,d,12:00,D1,YYZ", "UA10,d,14:00,F6,DEN"][::order]
    assert set(flights("\n".join(["flight,type,time,gate,to", *day]))) == {"UA5468", "AC760", "UA10"}


def test_without_gates_it_is_of_the_airline_that_flies_more_of_its_rows():
    day = "flight,type,time,to,aircraft\nAS2001,d,7:00,SEA,B739\nAA7100,d,9:00,SAN,\nAS2100,d,9:00,SAN,\n"
    day += "AA7001,d,7:00,SEA,\nAA10,d,8:00,JFK,A321\nAA12,d,8:30,JFK,A321\n"
    day += "".join(f"AA{7200 + hour},d,{hour}:00,LHR,\nBA{hour},d,{hour}:00,LHR,B772\n" for hour in range(10, 14))
    assert {"AS2100", "AA7100"} & set(flights(day, "--gate-count", 9)) == {"AS2100"}


def test_a_rare_pair_with_no_gate_is_two_aircraft():
    day = "flight,type,time,gate,to,tail\nDL2362,d,6:00,{0},LAX,{1}\nAS3318,d,6:00,{0},LAX,{1}\n"
    day += "".join(f"UA{minute},d,9:{minute},,DEN,\n" for minute in range(10, 40))
    assert len(flights(day.format("", ""), "--gate-count", 40)) == 32
    assert "--codeshares" in run("gatesim", "--schedule", "day.csv", "--gate-count", 40).err
    assert len(flights(day.format("", ""), "--gate-count", 40, "--codeshares", "merge")) == 31
    assert len(flights(day.format("1", ""), "--gate-count", 40)) == 31
    assert len(flights(day.format("", "N1"), "--gate-count", 40)) == 31


def test_a_real_table_without_codeshares_keeps_all_its_flights():
    departures = data("schedules/sfo-departures-2022-06-08.csv")
    assert len(table("flights", "--schedule", departures, "--gate-count", 120, "--model", "gates")) == 474


@pytest.mark.parametrize("name, member", [("78J", "B78X"), ("B777", "B772"), ("a330", "A333"), ("AB6", "A306")])
def test_other_names_of_a_type_give_its_load(name, member):
    found = loads(f"flight,type,time,gate,aircraft\nA,d,8:00,1,{name}\nB,d,8:00,2,{member}\nC,d,8:00,3,CRJ2\n")
    assert found["A"] == found["B"] > found["C"]


@pytest.mark.parametrize("times, is_read", [("0 5", False), ("0 500", False), ("415 1020", False), ("600 1800", False),
                                            ("0 600", True), ("480 500", True), ("0 500.0", True), ("-60 500", True)])
def test_a_rosters_numbers_are_minutes_unless_they_could_be_times(times, is_read):
    roster = saved("checkpoint,from,servers\n" + "".join(f"lanes,{time},2\n" for time in times.split()), "r.csv")
    flags = ("--schedule", saved("flight,type,time,gate\nD,d,20:00,1\n"), "--checkpoints", saved(LANES, "c.csv"))
    if is_read:
        assert means(*flags, "--roster", roster)["passengers"] > 0
    else:
        assert "could be minutes, or times of day" in refused("gatesim", *flags, "--roster", roster)


def test_loads_come_from_seats_and_from_like_flights():
    day = "flight,type,time,gate,to,aircraft\nA,d,8:00,1,TPE,77W\nB,d,10:00,2,SMF,CRJ7\n"
    day += "Route,d,12:00,2,TPE,\nGate,d,14:00,2,FAT,\n"
    assert loads(day) == {"A": round(0.85 * 365), "B": round(0.85 * 70), "Route": 310, "Gate": 60}
    assert set(loads(day, "--passengers", 5, *walks(**{"1": 9, "2": 9})).values()) == {5}


def test_an_early_flight_cancels_no_late_one():
    day = "flight,type,time,gate,delay\nA,a,8:00,1,-30\nB,a,9:00,2,60\n"
    assert [row["total_delay"] for row in flights(day).values()] == [-30, 60]
    assert means("--schedule", "day.csv")["total_delay"] == 60


@pytest.mark.parametrize("delay, counted", [(-2290, 0), (-181, 0), (-180, -180), (1439, 1439), (1440, 0)])
def test_an_impossible_delay_is_unknown(delay, counted):
    assert flights(f"flight,type,time,gate,delay\nA,a,8:00,1,{delay}\n")["A"]["total_delay"] == counted
    assert ("impossible-delays" in report("--schedule", "day.csv")["assumed"]) == (counted == 0)


def test_a_late_turnaround_takes_time_to_board():
    day = "flight,arrival_time,departure_time,gate,passengers,delay\nF,8:00,10:00,G,450,110\n"
    assert flights(day, *walks(G=200))["F"]["total_delay"] == pytest.approx(110 + 20 + 450 / 15 - 120, abs=0.1)
    assert flights(day, *walks(G=200), "--procedures", "paper")["F"]["total_delay"] == 110 + 25 - 120


def test_the_gate_closes_on_those_who_still_queue():
    flags = ("--schedule", saved("flight,type,time,gate,passengers\nD,d,8:00,1,300\n"), "--checkpoints",
             saved(LANES, "c.csv"), "--spawn-earliest", 60, "--spawn-latest", 20)
    # Two lanes pass three people a minute, for at most 50 minutes.
    assert means(*flags)["missed_flights"] >= 300 - 150
    assert means(*flags, "--procedures", "paper")["missed_flights"] == 0


def test_the_papers_kind_of_input_keeps_the_papers_procedures():
    flags = ("--schedule", saved(HAND_DAY), *walks(**{"1": 100, "2": 200, "3": 300}))
    assert means(*flags) == means(*flags, "--procedures", "paper") != means(*flags, "--procedures", "real")


def test_a_default_roster_serves_other_days():
    day = saved("flight,type,time,gate,passengers\nA,d,8:00,1,100\nB,d,18:00,1,100\nC,d,18:20,2,100\n")
    flags = ("--schedule", day, "--checkpoints", saved(LANES, "c.csv"))
    run("gatesim", *flags, "--size-for", "95:10", "--format", "roster", "-o", "roster.csv")
    usual, fresh = (means(*flags, *more, "--seed", 2, "--replications", 30) for more in (
        ("--roster", saved("checkpoint,from,servers\nlanes,0:00,50\n", "ample.csv")), ("--roster", "roster.csv")))
    assert fresh["passenger_wait"] < 1 and fresh["missed_flights"] < usual["missed_flights"] + 0.5


def test_a_plan_does_not_know_which_flight_will_be_late():
    day = saved("flight,type,time,gate,passengers,delay\nA,a,8:00,1,9,58\nB,a,9:00,1,9,0\nC,a,8:00,2,9,0\n")
    assert optimise(day, "--hindsight").report["gain"]["difference"]["gate_wait"]["mean"] == -23
    swapped = saved(Path(day).read_text().replace("9,58", "9,0").replace("2,9,0", "2,9,58"), "swapped.csv")
    assert optimise(day).gates == optimise(swapped).gates


@pytest.mark.parametrize("column, far, near",
                         [("aircraft", "744", "73H"), ("airline", "LH", "UA"), ("from", "FRA", "SMF")])
def test_a_plan_and_a_policy_keep_to_what_each_gate_can_do(column, far, near):
    day = f"flight,type,time,gate,passengers,{column}\nA,a,8:00,G1,99,{far}\nB,a,12:00,B1,9,{near}\n"
    flags = walks(G1=500, B1=100)
    result = optimise(saved(day), *flags)
    assert result.gates == ["G1", "B1"] and "rules inferred" in result.err and "keep" in result.report["assumed"]
    assert optimise("day.csv", *flags, "--keep", "none").gates == ["B1", "B1"]
    clash = (day + f"C,a,8:05,G1,9,{far}\n", *flags, "--policy", "nearest-free")
    assert (flights(*clash)["C"]["gate"], flights(*clash, "--keep", "none")["C"]["gate"]) == ("G1", "B1")


def test_the_airline_rule_gives_way_before_a_stay_goes_remote():
    day = saved("flight,airline,type,time,gate\nA,LH,a,8:00,1\nB,LH,a,8:05,1\nC,UA,a,12:00,2\n")
    assert sorted(optimise(day).gates[:2]) == ["1", "2"]
    assert sorted(optimise(day, "--keep", "airline").gates[:2]) == ["1", "remote"]


def test_no_flight_moves_past_passport_control():
    day = saved("flight,type,time,gate,passengers\nSQ34,a,8:00,G1,300\nUA5,a,12:00,B1,50\n")
    desks = saved("checkpoint,stage,servers,service,flow,gate\ndesks,passport,6,60,arrival,G*\n", "c.csv")
    assert optimise(day, *walks(G1=500, B1=100), "--checkpoints", desks, "--keep", "none").gates == ["G1", "B1"]


def test_checkpoints_with_no_table_are_named():
    layout = run("layoutgen", "--generate", "linear", "--gate-count", 3).out
    run("pathfield", "--cell", 1, "-o", "t.field", stdin=layout)
    result = run("gatesim", "t.field", "--model", "walk", "--flights", 2)
    assert "--checkpoints" in result.err and "nobody queues" in json.loads(result.out)["assumed"]["checkpoints"]


def test_the_board_of_san_francisco_has_its_own_delays():
    result = run("gatesim", "--schedule", data(real_schedules.SAN_FRANCISCO_BOARD))
    metrics = json.loads(result.out)["metrics"]
    assert "2280 movements make 671 turnarounds" in result.err
    assert metrics["on_time_share"]["mean"] == pytest.approx(0.788, abs=0.04)
    assert metrics["total_delay"]["mean"] == pytest.approx(35_785, rel=0.25)


def test_its_arrivals_keep_their_piers():
    board = data(real_schedules.SAN_FRANCISCO_BOARD)
    _, gates = real_schedules.san_francisco_board(board, Path(), 1)
    plan = optimise(board, "--gate-table", gates, "--max-changes", 50, "--replications", 0, "--steps", 20000).plan
    piers = defaultdict(set)
    moves = [(old, new["gate"]) for old, new in zip(rows(board.read_text()), plan) if old["gate"]]
    for old, _ in moves:
        piers[old["type"], old["from"]].add(old["gate"][0])
    assert any(old["gate"] != gate for old, gate in moves)
    assert all(gate[0] in piers["arrival", old["from"]] for old, gate in moves if old["type"] == "arrival")
    assert {gate[0] for old, gate in moves if old["aircraft"] == "B748" and old["airline"] == "LH"} == {"G"}
