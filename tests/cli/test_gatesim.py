"""gatesim's procedures, statistics and formats. Policies and shares have files of their own."""

import csv
import json
import math
import random
import subprocess
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import pytest
from airport import HAND_DAY, corridor_field, flights, means, report, saved, table
from harness import SOURCE, data, environment, refused, run
from pytest import approx
from scipy import stats

HEADER = "flight,type,time,gate\n"
WALKS = "gate,walk\n1,100\n2,400\n3,3000\n"


@pytest.fixture(scope="module")
def corridor(tmp_path_factory):
    return corridor_field(tmp_path_factory.mktemp("field"))


def times(row):
    return row["gate_in"], row["gate_out"], row["total_delay"]


def test_the_day_worked_by_hand():
    assert {name: times(row) for name, row in flights(HAND_DAY).items()} == {
        "A1": (60, 85, 0), "D1": (85, 115, 15), "A2": (115, 140, 35),
        "A3": (90, 115, 0), "D2": (115, 145, 14), "D3": (15, 45, 0),
    }
    result = report("--schedule", "day.csv")
    assert result["model"] == "gates"
    assert result["metrics"]["total_delay"] == {"mean": 64, "ci95": None, "range90": None}
    assert result["metrics"]["on_time_share"]["mean"] == approx(4 / 6)
    assert result["metrics"]["delayed_share"]["mean"] == approx(3 / 6)
    assert result["metrics"]["mean_walk"] == {"mean": None, "ci95": None, "range90": None}
    figures = [[gate[key]["mean"] for key in ("stays", "occupied", "gate_wait")] for gate in result["gates"]]
    assert figures == [[3, 80, 50], [2, 55, 14], [1, 30, 0]]
    assert result["gates"][0]["utilisation"]["mean"] == approx(80 / 130)


def test_an_arrival_wins_a_tie():
    day = flights(HAND_DAY.replace("2:11", "2:00"))
    assert (times(day["A3"]), times(day["D2"])) == ((90, 115, 0), (115, 145, 25))


def test_ties_and_lateness_are_exact_to_the_second():
    for second in range(1, 60, 7):
        day = flights(HEADER + f"D,departure,1:30:{second:02},1\nA,arrival,1:00:{second:02},1\n"
                      f"B,arrival,5:00:{second:02},1\nC,arrival,5:10:{second:02},1\n")
        assert [day[name]["total_delay"] for name in "ADC"] == [0, 25, 15]


def test_san_francisco():
    found = means("--schedule", data("schedules/sfo-2025-07-28.csv"))
    assert (found["gate_wait"], found["flights_waiting"]) == (1578, 121)
    assert found["on_time_share"] == approx(1 - 50 / 1139)


def test_midway_fits_25_gates():
    midway = data("schedules/midway-southwest-2008-06-03_04.csv")
    day = table("flights", "--schedule", midway, "--airport", "MDW", "--gate-count", 25)
    assert {row["gate"] for row in day} == {str(gate) for gate in range(1, 26)}
    assert sum(row["gate_wait"] for row in day) == 0
    # On the two days 48 and 57 arrivals were late.
    assert sum(row["type"] == "arrival" and row["total_delay"] >= 15 for row in day) == 105


def test_random_gates_cost_what_an_independent_simulation_found():
    waits = [day["gate_wait"] for day in table("days", "--gate-count", 29, "--replications", 2000)]
    assert stats.tmean(waits) == approx(424, abs=10)
    assert stats.tstd(waits) == approx(107, abs=8)


def test_the_first_random_day_is_flightgens(corridor):
    plan = run("flightgen", "--field", corridor, "--seed", 5, "--flights", 9).out
    common = [corridor, "--model", "walk", "--seed", 5]
    assert table("passengers", *common, "--flights", 9) == table("passengers", *common, "--schedule", saved(plan))


def test_a_late_turnaround_makes_up_time():
    day = flights("flight,type,time,gate,turnaround\nX,arrival,0:55,1,\nA,arrival,1:00,1,t\nD,departure,1:35,1,t\n")
    assert (times(day["A"]), times(day["D"])) == ((80, 105, 20), (80, 105, 10))
    assert (day["A"]["gate_wait"], day["D"]["gate_wait"]) == (20, 10)


def test_outside_delays_buffer_and_remote_stands():
    schedule = ("flight,type,time,gate,delay\nA,arrival,1:00,1,10\nB,arrival,1:40,1,-8\n"
                "C,arrival,1:00,remote,\nD,arrival,1:00,remote,\n")
    day = flights(schedule, "--buffer", 7)
    assert [times(day[name]) for name in "ABCD"] == [(70, 95, 10), (102, 127, 2), (60, 85, 0), (60, 85, 0)]
    assert day["B"]["gate_wait"] == 10
    people = table("passengers", "--schedule", "day.csv", "--gate-table", saved(WALKS, "g.csv"), "--remote-time", 12)
    assert {(row["walk"], round(row["walk_time"], 9)) for row in people if row["gate"] == "remote"} == {(0, 12)}


def test_flights_without_a_gate_take_the_one_idle_longest():
    schedule = HEADER + "A,arrival,1:10,1\nB,arrival,1:00,2\nC,arrival,1:05,3\nX,arrival,2:00,\nY,arrival,2:01,\n"
    day = flights(schedule)
    assert (day["X"]["gate"], day["Y"]["gate"]) == ("2", "3")
    assert flights(schedule + "Z,arrival,2:10,2\n")["X"]["gate"] == "3"


def test_closures_neighbours_and_acceptance():
    gates = saved("gate,closed,blocks,size\n1,1:10-2:00,,N\n2,,3,N\n3,,,W\n", "g.csv")
    schedule = ("flight,type,time,gate,size\nA,arrival,1:00,1,N\nB,arrival,1:00,2,N\nC,arrival,1:10,,W\n"
                "D,arrival,9:00,,X\n")
    day = flights(schedule, "--gate-table", gates)
    assert [(day[name]["gate"], day[name]["gate_in"]) for name in "ABCD"] == [
        ("1", 120), ("2", 60), ("3", 85), ("remote", 540)]
    warnings = run("gatesim", "--schedule", saved(schedule.replace("2,N", "2,W")), "--gate-table", gates).err
    assert "day.csv:3: warning: flight 'B' is at gate '2', which does not accept size 'W'" in warnings
    assert "day.csv:5: warning: flight 'D' goes to the remote stand" in warnings


def test_spawn_times_and_speeds_follow_their_laws():
    schedule = "flight,type,time,gate,passengers\nD,departure,5:00,1,2000\nA,arrival,9:00,1,2000\n"
    people = table("passengers", "--schedule", saved(schedule), "--gate-table", saved(WALKS, "g.csv"),
                   "--replications", 3)
    spawns = {name: [row["spawn"] for row in people if row["flight"] == name] for name in "DA"}
    assert stats.kstest(spawns["D"], stats.beta(2, 2, loc=240, scale=40).cdf).pvalue > 0.01
    assert stats.kstest(spawns["D"], stats.uniform(240, 40).cdf).pvalue < 1e-6
    assert stats.kstest(spawns["A"], stats.uniform(545, 15).cdf).pvalue > 0.01
    assert stats.tmean([row["speed"] for row in people]) == approx(1.34, abs=0.01)


def test_a_plane_waits_for_its_passengers_and_passes_the_delay_on():
    schedule = HEADER + "D,departure,2:00,3\nA,arrival,2:00,3\n"
    options = ["--gate-table", saved(WALKS, "g.csv")]
    day = flights(schedule, *options)
    people = table("passengers", "--schedule", "day.csv", *options)
    last = max(row["spawn"] + 3000 / row["speed"] / 60 for row in people if row["flight"] == "D")
    assert last > 125
    assert day["D"]["passenger_wait"] == day["A"]["gate_wait"] == approx(last - 120, abs=1e-4)
    found = means("--schedule", "day.csv", *options)
    assert found["mean_walk"] == 3000
    assert found["passenger_time"] == approx(stats.tmean([50 / row["speed"] for row in people]) + last - 120, abs=1e-4)

    late = sum(row["flight"] == "D" and row["spawn"] + 50 / row["speed"] > 122 for row in people)
    capped = means("--schedule", "day.csv", *options, "--max-hold", 2)
    assert (capped["passenger_wait"], capped["left_behind"]) == (2, late)
    assert capped["passengers_done"] == len(people) - late


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_transfer_passengers_walk_from_gate_to_gate(corridor, model):
    schedule = "flight,type,time,gate,passengers,delay\nA,arrival,1:00,1,10,60\nD,departure,1:50,4,8,\n"
    options = [corridor, "--model", model, "--transfers", saved("from,to,passengers\nA,D,6\n", "t.csv")]
    day = flights(schedule, *options)
    people = table("passengers", "--schedule", "day.csv", *options)
    assert Counter((row["flight"], row["outcome"]) for row in people) == {
        ("A", "boarded"): 6, ("A", "exited"): 4, ("D", "boarded"): 2}
    changing = [row for row in people if row["connection"] == "D"]
    assert [row["walk"] for row in changing] == approx([149] * 6, rel=0.03)
    assert day["D"]["gate_out"] == approx(max(row["done"] for row in changing))


def test_a_plane_does_not_wait_for_the_aircraft_that_it_keeps_out():
    schedule = "flight,type,time,gate,passengers,delay\nA,arrival,1:00,1,10,40\nD,departure,1:50,1,8,\n"
    options = ["--gate-table", saved(WALKS, "g.csv"), "--transfers", saved("from,to,passengers\nA,D,6\n", "t.csv")]
    assert flights(schedule, *options)["A"]["gate_in"] == 110
    assert means("--schedule", "day.csv", *options)["left_behind"] == 6


def test_the_models_and_any_row_order_see_the_same_people(corridor):
    def people(model, schedule):
        found = table("passengers", corridor, "--model", model, "--schedule", saved(schedule))
        return sorted((row["flight"], row["spawn"], row["speed"]) for row in found)

    backwards = HEADER + "\n".join(reversed(HAND_DAY.splitlines()[1:]))
    assert people("walk", HAND_DAY) == people("crowd", HAND_DAY) == people("walk", backwards)


def test_intervals_are_students():
    options = ["--gate-table", saved(WALKS, "g.csv"), "--flights", 20, "--replications", 7]
    walks = [day["mean_walk"] for day in table("days", *options)]
    figure = report(*options)["metrics"]["mean_walk"]
    assert figure["mean"] == approx(stats.tmean(walks))
    assert figure["ci95"] == approx(list(stats.t.interval(0.95, 6, stats.tmean(walks), stats.sem(walks))))


def test_compare_is_paired_and_matches_in_any_order():
    other = HEADER + "D3,departure,0:45,3\nA2,arrival,1:20,3\nD2,departure,2:11,2\nD1,departure,1:40,2\n" \
                     "A3,arrival,1:30,1\nA1,arrival,1:00,1\n"
    delays = saved("flight,type,time,delay\na,arrival,1:00,0\nb,arrival,1:00,40\nc,departure,1:00,9\n", "delays.csv")
    options = ["--delays", delays, "--replications", 9, "--gate-table", saved(WALKS, "g.csv")]
    days = [table("days", "--schedule", saved(text, name), *options) for text, name in ((HAND_DAY, "a"), (other, "b"))]
    gaps = [first["passenger_time"] - second["passenger_time"] for first, second in zip(*days)]
    difference = report("--schedule", "a", "--compare", "b", *options)["difference"]["passenger_time"]
    assert difference["ci95"] == approx(list(stats.t.interval(0.95, 8, stats.tmean(gaps), stats.sem(gaps))))

    bare = saved("flight,gate\nA1,a\nA2,b\nA3,c\nD1,d\nD2,e\nD3,f\n", "bare.csv")
    assert report("--schedule", "a", "--compare", bare)["difference"]["total_delay"]["mean"] == 64
    short = saved(other.replace("A2,arrival,1:20,3\n", ""), "short.csv")
    error = refused("gatesim", "--schedule", "a", "--compare", short)
    assert "a:4: error: the arrival 'A2' at 1:20 has no match" in error


@pytest.mark.parametrize("time, closed", [("106:00", "9:00-11:00"),
                                          ("2024-05-03 10:00", "2024-05-03 9:00 to 2024-05-03 11:00")])
def test_a_bare_plan_meets_the_closures_of_every_day(time, closed):
    result = report("--schedule", saved(HEADER + f"A1,arrival,{time},1\n"),
                    "--gate-table", saved(f"gate,closed\n1,{closed}\n", "g.csv"),
                    "--compare", saved("flight,gate\nA1,1\n", "bare.csv"))
    assert result["metrics"]["total_delay"]["mean"] == 60
    assert result["difference"]["total_delay"]["mean"] == 0


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_any_number_of_threads_gives_the_same_bytes(corridor, model):
    options = [corridor, "--model", model, "--flights", 4, "--length", 90, "--replications", 3,
               "--format", "passengers", "--policy", "nearest-free"]
    assert run("gatesim", *options, "--threads", 1).stdout == run("gatesim", *options, "--threads", 3).stdout


def test_score_answers_each_line_at_once():
    command = ["gatesim", "--schedule", saved(HAND_DAY), "--score"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment()) as tool:
        for plan, delay in (([1, 1, 1, 2, 2, 3], 64), (["1", "2", "3", "1", "2", "3"], 0), ([1] * 6, 164)):
            print(json.dumps(plan), file=tool.stdin, flush=True)
            assert json.loads(tool.stdout.readline())["total_delay"]["mean"] == delay
    assert tool.returncode == 0


@pytest.mark.parametrize("line, message", [
    ("[1, 2]", "this plan has 2 gates"), ("[1,1,1,1,1,9]", "'9'"), ("[1,1,1,1,1,[]]", "not a gate"),
    ("{}", "not a JSON array"), ("[1,", "not valid JSON")])
def test_score_refuses_a_bad_line(line, message):
    error = refused("gatesim", "--schedule", saved(HAND_DAY), "--score", stdin=f"\n{line}\n")
    assert "<stdin>:2" in error and message in error


@pytest.mark.parametrize("rows, message", [
    ("A,arrival,1:00,1,\nB,arrival,2:00,99,\n", "'99'"),
    ("A,arrival,1:00,1,\nB,arrival,2:71,1,\n", "'2:71'"),
    ("A,arrival,3:00,1,t\nB,departure,2:00,1,t\n", "before")])
def test_a_bad_schedule_is_refused_with_its_line(rows, message):
    saved("kept", "out.json")
    error = refused("gatesim", "--schedule", saved("flight,type,time,gate,turnaround\n" + rows), "--gate-count", 3,
                    "-o", "out.json")
    assert error.startswith("day.csv:3") and message in error
    assert Path("out.json").read_text() == "kept"


@pytest.mark.parametrize("arguments", [
    ["--model", "walk"], ["--model", "crowd"], ["--format", "frames"], ["--flights", 3],
    ["--score", "--format", "days"], ["--compare", "day.csv", "--format", "flights"], ["--policy", "-"],
    ["--shard", "0/2"], ["-", "--score"], ["a", "b"]])
def test_options_that_do_not_fit_are_refused(arguments):
    refused("gatesim", "--schedule", saved(HAND_DAY), *arguments, status=2)


@pytest.mark.parametrize("option, value", [("--preset", "brisk"), ("--time-gap", 1)])
def test_forces_without_a_crowd_get_a_warning(option, value):
    assert f"{option} has no effect" in run("gatesim", "--schedule", saved(HAND_DAY), option, value).err


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[f"{tag}.{dict(attributes)['class']}" if "class" in dict(attributes) else tag] += 1
        self.attributes |= dict(attributes).keys()

    def handle_data(self, text):
        self.text += text


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_the_page_is_whole_and_names_stay_text(corridor, model):
    schedule = saved(HAND_DAY.replace("A1", "<script>").replace("D1", "=1+1"))
    options = [corridor, "--schedule", schedule, "--model", model]
    page = Page(run("gatesim", *options, "--format", "html").out)
    assert "script" not in page.tags and not page.attributes & {"src", "href"}
    assert "<script>" in page.text and "Total delay64.0" in page.text
    assert [page.tags[tag] for tag in ("table.lanes", "i.under", "svg.map")] == [1, 3, 1]
    for form in ("flights", "passengers"):
        lines = run("gatesim", *options, "--format", form).out.splitlines()
        cells = {cell for row in csv.reader(lines) for cell in row}
        assert "'=1+1" in cells and "=1+1" not in cells


@pytest.mark.parametrize("model", ["walk", "crowd"])
def test_frames_show_people_waiting_apart_near_their_gate(corridor, model):
    options = [corridor, "--schedule", saved(HAND_DAY), "--model", model]
    header, *frames = map(json.loads, run("gatesim", *options, "--format", "frames").out.splitlines())
    assert "layout" in header
    frame = next(frame for frame in frames if "T01:24:00" in frame["timestamp"])
    assert {gate["gateId"]: gate["flightId"] for gate in frame["gates"]} == {"1": "A1", "2": None, "3": None, "4": None}
    assert {flight["flightNum"] for flight in frame["flights"] if flight["status"] == "Delayed"} == {"D1", "A2"}
    people = table("passengers", *options)
    waiting = {str(int(row["passenger"])) for row in people if row["flight"] == "D1"}
    places = [(person["x"], person["y"]) for person in frame["passengers"] if person["id"] in waiting]
    assert len(places) == len(waiting)
    assert all(4 <= math.dist(place, (50, 1)) < 35 and not 2.5 < place[1] < 5.5 for place in places)
    assert min(math.dist(a, b) for i, a in enumerate(places) for b in places[:i]) > 0.8
    assert {person["id"] for frame in frames for person in frame["passengers"]} == {
        str(number + 1) for number in range(len(people))}
    assert frames[-1]["passengers"] == []


def test_watching_a_crowd_does_not_change_it(corridor):
    options = [corridor, "--flights", 6, "--length", 100, "--policy", "nearest-free"]
    watched = run("gatesim", *options, "--format", "html", "--shard", "1/1").stdout
    assert run("gatesim", "--merge", "--format", "days", stdin=watched).out == run(
        "gatesim", *options, "--format", "days").out


def test_the_report_and_its_first_sample_fit_the_schema():
    schema = json.loads((SOURCE / "formats/schemas/gatesim-report.schema.json").read_text())
    options = ["--schedule", saved(HAND_DAY), "--compare-policy", "nearest-free", "--replications", 2]
    for document in (report(*options), json.loads((SOURCE / "tests/samples/gatesim-report.json").read_text())):
        jsonschema.validate(document, schema)


@pytest.mark.parametrize("seed", range(12))
def test_random_aprons_keep_their_invariants(corridor, seed):
    """No gate holds two planes, every flight leaves, and every passenger ends exactly once."""
    chance = random.Random(seed)
    lines, stays, kinds = [], [], {"arrival": [], "departure": []}
    for stay in range(14):
        time, gate = chance.randrange(60, 240, 5), chance.choice(["1", "2", "3", "4", "", "remote"])
        types = chance.choice([["arrival"], ["departure"], ["arrival", "departure"]])
        stays.append([kind[0] + str(stay) for kind in types])
        for name, kind, at in zip(stays[-1], types, (time, time + chance.randrange(5, 60))):
            kinds[kind].append((at, name))
            lines.append(f"{name},{kind},{at // 60}:{at % 60:02},{gate},{stay if len(types) > 1 else ''},"
                         f"{chance.choice([0, 0, -10, 35])},6\n")
    pairs = [(a, d) for at, a in kinds["arrival"] for out, d in kinds["departure"] if at < out]
    feeders = {departure: arrival for arrival, departure in dict(chance.sample(pairs, len(pairs))).items()}
    transfers = "".join(f"{arrival},{departure},2\n" for departure, arrival in feeders.items())
    buffer = chance.choice([0, 10])
    options = [corridor, "--model", ["walk", "crowd"][seed % 2], "--buffer", buffer,
               "--policy", chance.choice(["fixed", "nearest-free"]), *chance.choice([[], ["--max-hold", 5]]),
               "--gate-table", saved("gate,closed,blocks\n1,2:00-2:30,\n2,,3\n", "g.csv"),
               "--transfers", saved("from,to,passengers\n" + transfers, "t.csv")]
    day = flights("flight,type,time,gate,turnaround,delay,passengers\n" + "".join(lines), *options)

    assert len(day) == len(lines) and all(row["gate_in"] < row["gate_out"] < 5000 for row in day.values())
    held = sorted((day[names[0]] for names in stays), key=lambda row: row["gate_in"])
    for index, later in enumerate(held):
        assert later["gate"] != "1" or not 120 <= later["gate_in"] < 150
        for earlier in held[:index]:
            if earlier["gate"] == later["gate"] != "remote":
                assert earlier["gate_out"] + buffer <= later["gate_in"] + 1e-9
            if {earlier["gate"], later["gate"]} == {"2", "3"}:
                assert earlier["gate_out"] <= later["gate_in"]
    people = table("passengers", "--schedule", "day.csv", *options)
    carried = Counter(name for row in people for name in (row["flight"], row["connection"]) if name)
    assert carried == dict.fromkeys(day, 6)
    for row in people:
        assert row["spawn"] <= row["done"] + 1e-4 < 5000
        if row["outcome"] == "boarded":
            plane = day[row["connection"] or row["flight"]]
            assert plane["gate_in"] <= row["done"] <= plane["gate_out"]
        else:
            assert (row["outcome"] == "exited") == (row["type"] == "arrival" and not row["connection"])
            assert row["outcome"] == "exited" or row["connection"] or "--max-hold" in options


def test_the_formats_keep_the_columns_and_keys_of_their_first_samples():
    options = ["--schedule", saved(HAND_DAY), "--gate-table", saved(WALKS, "g.csv")]
    for form in ("days", "flights", "passengers"):
        first = (SOURCE / f"tests/samples/gatesim-{form}.csv").read_text().splitlines()[0]
        assert run("gatesim", *options, "--format", form).out.startswith(first)
    answer = json.loads(run("gatesim", *options, "--score", stdin="[1,1,1,2,2,3]").out)
    assert json.loads((SOURCE / "tests/samples/gatesim-score.json").read_text()).keys() <= answer.keys()
