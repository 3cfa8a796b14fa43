"""gisini-gen on a map with buildings.csv and roads.csv."""

import json
import math
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from harness import data, refused, rows, run
from rescue import TOWN, census, load
from scipy import stats

_, ROADS, BUILDINGS = load(TOWN)
CYCLE = ["home", "work", "home", "shop", "none", "home", "school", "hotel", "hospital", "home"]
USES = {ident: CYCLE[i % len(CYCLE)] for i, ident in enumerate(BUILDINGS)}
WORKPLACES = ["work", "shop", "hospital", "hotel"]
OPEN_ROADS = list(ROADS)[::3]


@pytest.fixture(autouse=True)
def town(in_scratch_folder):
    shutil.copytree(TOWN, "town")
    lines = [f"{ident},way/{ident + 7},,{use}," for ident, use in USES.items()]
    Path("town/buildings.csv").write_text("\n".join(["id,source,name,use,structure", *lines]))
    lines = [f"{ident},,,{['1,yes', '-1,yes', '0,no'][i % 3]}" for i, ident in enumerate(ROADS)]
    Path("town/roads.csv").write_text("\n".join(["id,source,name,level,walkable", *lines]))


def generate(mapdata, time, *options, town="town"):
    return run("gisini-gen", "-starttime", time, town, "--mapdata", "-", *options, stdin=mapdata).out


def people(mapdata, time, **more):
    return rows(generate(mapdata, time, "--format", "csv", **more))


@pytest.mark.parametrize("time, share", [("3:00", 1), ("6:00", 1), ("7:30", 0.675), ("12:00", 0.35), ("18:00", 0.5125),
                                         ("21:00", 1)])
def test_people_are_at_home_at_school_or_at_work(time, share):
    everybody = people(census(8000), time)
    indoors = [(USES[int(p["place_id"])], 6 <= int(p["age"]) <= 18) for p in everybody if p["place"] == "building"]
    assert sum(use == "home" for use, _ in indoors) == pytest.approx(4000 * share, abs=1)
    away = {entry for entry in indoors if entry[0] != "home"}
    assert away <= {("school", True), *[(use, False) for use in WORKPLACES]}
    assert {int(p["place_id"]) for p in everybody if p["place"] == "road"} <= set(OPEN_ROADS)


def test_home_ratios_replace_the_assumed_day_and_work_follows_floor_space():
    text = census(40000, indoors=100, more="home_ratios " + "0 " * 96)
    counts = Counter(int(p["place_id"]) for p in people(text, "3:00"))
    assert {USES[ident] for ident in counts} == {"school", *WORKPLACES}
    areas = {i: BUILDINGS[i]["area"] for i in USES if USES[i] in WORKPLACES}
    scale = sum(counts[i] for i in areas) / sum(areas.values())
    assert stats.chisquare([counts[i] for i in areas], [area * scale for area in areas.values()]).pvalue > 0.001
    assert "home_ratio" not in json.loads(generate(text, "3:00", "--format", "summary"))["assumed"]
    assert json.loads(generate(census(1), "12:00", "--format", "summary"))["assumed"]["home_ratio"] == 0.35


@pytest.mark.parametrize("bands", ["1 " * 20 + "0", "0 " * 16 + "1 1 1 1 0"])
def test_by_day_the_old_are_at_home_most(bands):
    everybody = people(census(20000, indoors=100, more=f"male_age_ratios {bands}"), "12:00")
    for youngest, oldest, share in [(0, 5, 0.4), (6, 18, 0.1), (19, 64, 0.3), (65, 79, 0.7), (80, 104, 0.9)]:
        at_home = [USES[int(p["place_id"])] == "home" for p in everybody if youngest <= int(p["age"]) <= oldest]
        assert sum(at_home) == pytest.approx(share * len(at_home), abs=2)


def test_rules_name_a_use_or_a_source_and_still_win():
    rules = ["Building:hospital all 0-104 0.1", "Building:way/438 all 0-104 0.2", "Building:WOOD all 0-104 0.3"]
    everybody = people(census(3000, *[f"0:00-0:00 {rule}" for rule in rules]), "3:00")
    places = {line: [int(p["place_id"]) for p in everybody if p["rule"] == line] for line in "234"}
    assert [USES[ident] for ident in places["2"]] == ["hospital"] * 300
    assert places["3"] == [431] * 600
    assert {USES[ident] for ident in places["4"]} == set(CYCLE) - {"none"}


@pytest.mark.parametrize("ratio", [0.5, 3])
def test_only_commuters_come_and_go(ratio):
    text = census(8000, more=f"daytime_population_ratio {ratio} commuter_ages 18-64")
    ages = Counter(int(p["age"]) for p in people(text, "12:00"))
    for age in range(80):
        exact = 100 + (8000 * (ratio - 1) / 47 if 18 <= age <= 64 else 0)
        assert math.floor(exact) <= ages[age] <= math.ceil(exact)


def test_more_cannot_leave_than_there_are_commuters():
    text = census(100, more="daytime_population_ratio 0.3 commuter_ages 18-64")
    assert "but only 58." in refused("gisini-gen", "-starttime", "12:00", "town", "--mapdata", "-", stdin=text)


def test_facilities_get_fitting_buildings():
    best = {"Refuge": "school", "AmbulanceCenter": "hospital", "PoliceOffice": "work", "FireStation": "work"}
    for seed in range(5):
        made = generate(census(0), "3:00", "--seed", seed, "--fires", 50, "--refuges", 2)
        for kind, ident in re.findall(r"^(\w+)=(\d+)", made, re.M):
            if kind in best:
                assert USES[int(ident)] == best[kind] and BUILDINGS[int(ident)]["area"] >= 300 * 100
            else:
                assert USES[int(ident)] != "none" if kind == "FirePoint" else int(ident) in OPEN_ROADS


@pytest.mark.parametrize("name, table, message", [
    ("buildings", "id,use\n431,home\n323,office", "buildings.csv:3: error: use 'office' is unknown"),
    ("buildings", "id,use\n60,home", "buildings.csv:2: error: the map has no building 60"),
    ("buildings", "id,use\n431,home\n431,work", "buildings.csv:3: error: building 431 is already on line 2"),
    ("roads", "id,walkable\n60,perhaps", "roads.csv:2: error: walkable 'perhaps'"),
])
def test_bad_tables_are_refused(name, table, message):
    Path(f"town/{name}.csv").write_text(table)
    assert message in refused("gisini-gen", "-starttime", "3:00", "town")


def test_helsinki_sleeps_in_homes():
    run("mapconv", data("osm/helsinki-centre.osm.pbf"), "helsinki", "--to", "legacy")
    uses = {row["id"]: row["use"] for row in rows(Path("helsinki/buildings.csv").read_text())}
    sleepers = people(census(20000, indoors=100), "3:00", town="helsinki")
    assert {uses[p["place_id"]] for p in sleepers} == {"home"}
