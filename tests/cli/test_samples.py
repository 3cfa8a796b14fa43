"""The first sample of each format: stored files still open, and reports still have every key and column."""

import json
import re
from pathlib import Path

import pytest
from harness import SOURCE, rows, run, shell

SAMPLES = SOURCE / "tests/samples"
TOWN = f"{SAMPLES}/town"
STREETS = f"layoutgen --map {TOWN} --gisini {TOWN}/gisini.txt --blocked 9 | pathfield"
DAY = "gatesim --gate-table gates.csv --flights 1 --passengers 1"
QUEUES = f"--checkpoints {SAMPLES}/checkpoints-1.csv --show-up {SAMPLES}/show-up-1.csv"

REPORTS = {
    "civilians-1.csv": f"gisini-gen -starttime 9:00 {TOWN} --base {TOWN}/gisini.txt --format csv",
    "population-summary-1.json": f"gisini-gen -starttime 9:00 {TOWN} --base {TOWN}/gisini.txt --format summary",
    "evacuation-report-1.json": f"{STREETS} | crowdsim --map {TOWN} --gisini {TOWN}/gisini.txt",
    "quake-report-1.json": f"quakesim {TOWN} --gisini {TOWN}/gisini.txt --pga 0.9 --replications 2",
    "damage-1.csv": f"quakesim {TOWN} --gisini {TOWN}/gisini.txt --pga 0.9 --replications 2 --format damage",
    "evacsim-report-1.json": f"evacsim {TOWN} --gisini {TOWN}/gisini.txt --replications 2",
    **{f"evacsim-{table}-1.csv": f"evacsim {TOWN} --gisini {TOWN}/gisini.txt --format {table}"
       for table in ("arrivals", "roads", "shelters")},
    "map-info-1.json": f"mapconv --info {TOWN}",
    "id-map-1.csv": f"mapconv {TOWN} modern --to rcr-gml && cat modern/id-map.csv",
    "distances-1.csv": "layoutgen --generate linear --gate-count 1 | pathfield --format distances",
    "arrivals-1.csv": f"{STREETS} | crowdsim --map {TOWN} --gisini {TOWN}/gisini.txt --format arrivals",
    "days-1.csv": f"{DAY} --format days",
    "flights-1.csv": f"{DAY} --format flights",
    "passengers-1.csv": f"{DAY} --format passengers",
    "queues-1.csv": f"{DAY} {QUEUES} --format queues",
    "roster-1.csv": f"{DAY} {QUEUES} --size-for 95:10 --format roster",
    "queue-report-1.json": f"{DAY} {QUEUES} --size-for 95:10",
    "score-1.json": "echo '[1]' | gatesim --gate-table gates.csv --schedule one.csv --score",
}


def keys(value, path=""):
    """The path of every key in a JSON value, with all the items of a list taken as one."""
    if isinstance(value, dict):
        return set().union(*({f"{path}/{key}"} | keys(item, f"{path}/{key}") for key, item in value.items()))
    return set().union(*(keys(item, path + "[]") for item in value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("name", REPORTS)
def test_reports_keep_their_keys_and_columns(name):
    Path("gates.csv").write_text("gate,walk\n1,100\n")
    Path("one.csv").write_text("flight,type,time\nA,arrival,1:00\n")
    today = shell(REPORTS[name]).out
    first = (SAMPLES / "reports" / name).read_text()
    if name.endswith(".json"):
        assert keys(json.loads(first)) <= keys(json.loads(today))
    else:
        assert re.match(re.escape(first.splitlines()[0]) + "[,\n]", today)


@pytest.mark.parametrize("folder", ["town", "town-modern", "town-layers"])
def test_stored_maps_open_with_their_place_on_earth(folder):
    info = json.loads(run("mapconv", "--info", SAMPLES / folder).out)
    assert (info["buildings"], info["crs"], info["problems"]) == (6, "EPSG:30165", [])


@pytest.mark.parametrize("folder, scenario", [("town", "gisini.txt"), ("town-modern", "scenario.xml")])
def test_stored_census_and_scenarios_open(folder, scenario):
    people = rows(run("gisini-gen", "-starttime", "9:00", SAMPLES / folder, "--base", SAMPLES / folder / scenario,
                      "--mapdata", SAMPLES / "town/mapdata.txt", "--format", "csv").out)
    assert len(people) == 12 and sum(person["place_id"] == "2" and person["rule"] != "" for person in people) == 6
