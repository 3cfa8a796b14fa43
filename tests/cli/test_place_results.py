"""Results by building and by district, tables of changes, and their way into a GIS."""

import json
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import SOURCE, refused, rows, run
from osgeo import ogr
from rescue import TOWN, census, load

NODES, ROADS, BUILDINGS = load(TOWN)
MIDDLE = sorted(node["at"][0] for node in NODES.values())[len(NODES) // 2]
EAST = "East <& Co>"
COMMON = ["town", "--gisini", "gisini.txt"]
QUAKE = ["quakesim", *COMMON, "--pga", 0.7, "--replications", 6]
EVACUATION = ["evacsim", *COMMON, "--damage", "damage.csv"]


def side(node):
    return EAST if NODES[node]["at"][0] > MIDDLE else "West"


SIDES = {ident: side(building["entrances"][0]) for ident, building in BUILDINGS.items()}


def write_table(name, header, cells):
    Path(name).write_text(f"id,{header}\n" + "".join(f"{ident},{cell}\n" for ident, cell in cells.items()))
    return name


@pytest.fixture(autouse=True)
def town():
    shutil.copytree(TOWN, "town")
    write_table("town/buildings.csv", "district", SIDES)
    write_table("town/roads.csv", "district", {ident: side(road["head"]) for ident, road in ROADS.items()})
    run("gisini-gen", "-starttime", "3:00", "town", "--mapdata", "-", "--refuges", 3, "-o", "gisini.txt",
        stdin=census(1500, indoors=90))
    run(*QUAKE, "--format", "damage", "-o", "damage.csv")


def places():
    return [int(line[9:].split(",")[0])
            for line in Path("gisini.txt").read_text().splitlines() if line.startswith("Civilian=")]


def test_quakesims_tables_count_the_rows_of_its_damage_table():
    homes = places()
    expected = Counter()
    for row in rows(Path("damage.csv").read_text()):
        if row["kind"] == "person":
            expected[homes[int(row["id"]) - 1], row["state"]
                     if row["state"] in ("dead", "trapped") else "injured"] += 1 / 6
        elif row["state"] in ("complete", "collapsed"):
            expected[int(row["id"]), "p_destroyed"] += 1 / 6
    table = run(*QUAKE, "--format", "buildings").out
    assert table.startswith("id,name,district,people,pga,p_destroyed,dead,injured,trapped\n")
    for row in rows(table):
        ident = int(row["id"])
        assert (row["district"], int(row["people"]), row["pga"]) == (SIDES[ident], homes.count(ident), "0.7")
        for key in ("p_destroyed", "dead", "injured", "trapped"):
            assert float(row[key]) == pytest.approx(expected[ident, key])
    districts = rows(run(*QUAKE, "--format", "districts").out)
    assert [row["district"] for row in districts] == [EAST, "West"]
    for row in districts:
        dead = sum(expected[ident, "dead"] for ident in SIDES if SIDES[ident] == row["district"])
        assert float(row["dead"]) == pytest.approx(dead) and dead > 0


def test_evacsims_buildings_count_its_arrivals():
    homes = places()
    expected = Counter((homes[int(row["id"]) - 1], row["outcome"])
                       for row in rows(run(*EVACUATION, "--format", "arrivals").out))
    table = rows(run(*EVACUATION, "--format", "buildings").out)
    assert len(table) == len(BUILDINGS)
    for row in table:
        for outcome in ("safe", "stayed", "cut_off", "no_room", "cannot_walk", "caught"):
            assert 6 * float(row[outcome]) == pytest.approx(expected[int(row["id"]), outcome])
        assert (row["mean_time"] == "") == (row["safe"] == "0")


@pytest.mark.parametrize("command", [QUAKE, EVACUATION], ids=["quakesim", "evacsim"])
def test_districts_add_up_to_the_report_even_if_some_places_are_in_none(command):
    Path("town/roads.csv").unlink()
    metrics = json.loads(run(*command).out)["metrics"]
    table = rows(run(*command, "--format", "districts").out)
    assert list(table[0]) == ["district", *metrics] and [row["district"] for row in table] == [EAST, "West", ""]
    for name in metrics.keys() - {"t50", "t90", "t100", "last_arrival", "mean_time"}:
        assert sum(float(row[name] or 0) for row in table) == pytest.approx(metrics[name]["mean"])


@pytest.mark.parametrize("command, form", [
    (QUAKE, "buildings"), (QUAKE, "districts"), (EVACUATION, "buildings"), (EVACUATION, "districts"),
    (EVACUATION, "html")])
def test_shards_merge_into_the_same_bytes(command, form):
    command = [*command, "--format", form, "--buildings", write_table("moved.csv", "district", {431: "Moved"})]
    shards = "".join(run(*command, "--shard", f"{number}/2").out for number in (1, 2))
    assert run(command[0], "--merge", stdin=shards).out == run(*command, "--threads", 1).out


def test_the_page_and_the_pictures_show_districts():
    page = run(*EVACUATION, "--format", "html", "--picture", "evacuation.svg").out
    assert re.search("<h2>Districts</h2>.*East &lt;&amp; Co&gt;", page, re.S)
    run(*QUAKE, "--picture", "quake.svg")
    for name in ("evacuation.svg", "quake.svg"):
        assert {EAST, "West"} <= {element.text for element in ElementTree.parse(name).iter()}
    assert "District West: " in Path("quake.svg").read_text()


def test_changes_are_the_same_as_editing_the_maps_tables():
    stronger = dict.fromkeys(list(BUILDINGS)[::3], "C2L,high")
    wider = dict.fromkeys(list(ROADS)[::2], 14)
    changes = ["--buildings", write_table("stronger.csv", "structure,code", stronger), "--roads",
               write_table("wider.csv", "width", wider)]
    commands = [[*command, "--format", "districts"] for command in (QUAKE, [*EVACUATION, "--who", "all"])]
    today = [run(*command).out for command in commands]
    changed = [run(*command, *changes).out for command in commands]
    write_table("town/buildings.csv", "district,structure,code",
                {i: f"{SIDES[i]},{stronger.get(i, ',')}" for i in SIDES})
    write_table("town/roads.csv", "district,width", {i: f"{side(ROADS[i]['head'])},{wider.get(i, '')}" for i in ROADS})
    assert [run(*command).out for command in commands] == changed
    assert all(one != other for one, other in zip(today, changed))


@pytest.mark.parametrize("kind", ["legacy", "rcr-gml"])
def test_a_wider_road_is_never_left_narrower(kind):
    run("mapconv", "town", "other", "--to", kind, "--gisini", "gisini.txt")
    command = ["quakesim", "other", "--gisini", "other/" + ("gisini.txt" if kind == "legacy" else "scenario.xml"),
               "--pga", 0.8,
               "--format", "damage", "--replications", 3]

    def widths(*more):
        return {(row["replication"], row["id"]): float(row["width"])
                for row in rows(run(*command, *more).out) if row["kind"] == "road"}

    before = widths()
    blocked = {road: 30 for (_, road), width in before.items() if width < 0.6}
    after = widths("--roads", write_table("wider.csv", "width", blocked))
    assert all(after.get(key, 30) > 0.6 if key[1] in blocked else after[key] == width for key, width in before.items())
    assert len(blocked) > 5


def test_the_baseline_shows_what_a_higher_code_gains():
    hazus = [*QUAKE, "--fragility", "hazus", "--code", "pre"]
    run(*hazus, "--format", "replications", "-o", "today.csv")
    high = write_table("high.csv", "code", dict.fromkeys(BUILDINGS, "high"))
    by_table = json.loads(run(*hazus, "--buildings", high, "--baseline", "today.csv").out)
    by_flag = json.loads(run(*hazus[:-1], "high", "--baseline", "today.csv").out)
    assert by_table["difference"] == by_flag["difference"] and by_table["difference"]["destroyed"]["ci95"][1] < 0
    assert high in by_table["inputs"] and "lacks the code level" in run(*QUAKE, "--buildings", high).err


@pytest.mark.parametrize("option, table, message", [
    ("--buildings", "id,code\n99999,high", "bad.csv:2: error: the map has no building 99999"),
    ("--buildings", "id,code\n431,high\n431,low", "bad.csv:3: error: building 431 is already on line 2"),
    ("--buildings", "id,structure\n323,W1\n431,straw", "bad.csv:3: error: building 431 needs the type 'STRAW'"),
    ("--buildings", "id,strength\n431,high", "no column that changes anything"),
    ("--roads", f"id,width\n{min(ROADS)},6000", "is not from 1 to 200 m"),
])
def test_bad_changes_are_refused(option, table, message):
    Path("bad.csv").write_text(table + "\n")
    assert message in refused(*QUAKE, option, "bad.csv")


@pytest.mark.parametrize("driver, name", [("GPKG", "out.gpkg"), ("FlatGeobuf", "out")])
def test_results_are_joined_to_an_export(driver, name):
    tables = {"risk": [*QUAKE, "--format", "buildings"], "jams": [*EVACUATION, "--format", "roads"],
              "wards": [*QUAKE, "--format", "districts"]}
    results = {key: rows(run(*command).out) for key, command in tables.items()}
    for key, command in tables.items():
        run(*command, "-o", f"{key}.csv")
    run("mapconv", "town", name, "--to", driver, *(word for key in tables for word in ("--join", f"{key}.csv")))
    export = ogr.Open(name)
    layers = {layer: {feature["id"]: feature.items() for feature in export.GetLayerByName(layer)}
              for layer in ("buildings", "roads")}
    wards = {row["district"]: float(row["dead"]) for row in results["wards"]}
    for row in results["risk"]:
        fields = layers["buildings"][int(row["id"])]
        assert (fields["p_destroyed"], fields["dead"]) == (float(row["p_destroyed"]), float(row["dead"]))
        assert fields["wards_dead"] == wards[row["district"]] and "delay" not in fields
    assert all(layers["roads"][int(row["id"])]["delay"] == float(row["delay"]) for row in results["jams"])


@pytest.mark.parametrize("table, message", [
    ("id,dead\n99999,1", "bad.csv:2: error: id '99999' is no building or road"),
    ("id,dead\n431,1\n431,2", "is already on line 2"), ("district,dead\nNorth,1", "is no district"),
    ("id\n431", "nothing to join")])
def test_a_table_that_does_not_fit_is_not_joined(table, message):
    Path("bad.csv").write_text(table + "\n")
    assert message in refused("mapconv", "town", "out.gpkg", "--to", "GPKG", "--join", "bad.csv")
    assert not Path("out.gpkg").exists()


def test_the_retrofit_example_prints_both_gains():
    printed = run(sys.executable, SOURCE / "examples/retrofit/retrofit.py", "--replications", 40).out
    gains = re.findall(r"^(.*): (\S+) of (\S+) \(95% interval (\S+) to (\S+)\)$", printed, re.M)
    assert [label for label, *_ in gains] == ["Lives saved", "People no longer cut off"]
    assert all(0 < float(low) < float(gain) <= float(today) and float(gain) < float(high)
               for _, gain, today, low, high in gains)
    assert [len(rows(Path(f"out/{name}.csv").read_text())) for name in ("strengthened", "widened")] == [100, 5]
