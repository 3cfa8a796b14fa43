"""Shaking from a magnitude, and buildings as a table of points."""

import json
import math
import shutil
from pathlib import Path

import jsonschema
import numpy
import pytest
from earthquakes import KM, accelerations, boore, by_building, write_points, write_rupture
from harness import SOURCE, refused, rows, run
from rescue import TOWN, write_street
from scipy import stats

POINTS = ["quakesim", "--exposure", "points.csv"]


# From BSSA_2014_MEAN.csv, among the test data of OpenQuake's hazard library.
@pytest.mark.parametrize("magnitude, rake, sites", [
    (3, -90, [(0, 200, 0.0122054), (100, 600, 3.63104e-05), (20, 400, 0.000839529)]),
    (4, -90, [(75, 760, 0.000453469), (0, 600, 0.0293795), (20, 200, 0.00764461)]),
    (8, 90, [(0, 250, 0.556624), (20, 600, 0.247112), (75, 200, 0.132854), (100, 760, 0.0552425)]),
])
def test_the_equation_gives_openquakes_values(magnitude, rake, sites):
    write_points(*[(km * KM, 0, "W1", vs30) for km, vs30, _ in sites], header="lon,lat,structure,vs30")
    found = accelerations("--rupture", write_rupture(mag=magnitude, rake=rake))
    assert found == pytest.approx([pga for *_, pga in sites], rel=1e-4)


@pytest.mark.parametrize("metadata, options, term", [
    ({"mech": "SS"}, [], 0.4856), ({"mech": "RS"}, [], 0.4539), ({"mech": "NM"}, [], 0.2459), ({"rake": 0}, [], 0.4473),
    ({"rake": -175}, [], 0.4856), ({"mech": "SS"}, ["--mechanism", "normal"], 0.2459)])
def test_the_mechanism_is_the_files_unless_one_is_typed(metadata, options, term):
    write_points((10 * KM, 0, "W1"))
    found = accelerations("--rupture", write_rupture(**metadata), "--vs30", 300, *options)
    assert found == pytest.approx([boore(6.5, 10, 300, term)], rel=1e-4)


def test_the_distance_is_to_the_nearest_part_also_across_the_date_line():
    upright = [(179.9, 0), (-179.9, 0), (-179.9, 0), (179.9, 0), (179.9, 0)]
    dipping = [(-179.5, 0), (-179.4, 0), (-179.4, 0.1), (-179.5, 0.1), (-179.5, 0)]
    write_points((180, 7 * KM, "W1"), (179.9 - 30 * KM, 0, "W1"), (-179.45, 0.05, "W1"))
    found = accelerations("--rupture", write_rupture(upright, dipping), "--magnitude", 7)
    assert found == pytest.approx([boore(7, km, 760) for km in (7, 30, 0)], rel=1e-4)


def test_an_epicentre_stands_for_a_fault_of_the_usual_size_and_the_report_says_so():
    write_points((-120, 35, "W1"), (-120, 35 + 30 * KM, "W1"))
    options = ["--magnitude", 7.5, "--epicentre", "-120,35", "--mechanism", "strike-slip"]
    # Wells and Coppersmith's area, 20 km deep, is 107 km long. The mean of 30 |sin| is 60 / π.
    assert accelerations(*options) == pytest.approx([boore(7.5, km, 760, 0.4856) for km in (0, 60 / math.pi)], rel=1e-3)
    report = json.loads(run(*POINTS, *options).out)
    assert "107 km" in report["assumed"]["fault"] and "760" in report["assumed"]["vs30"]
    for name in ("study", "quakesim"):
        jsonschema.validate(report, json.loads((SOURCE / f"formats/schemas/{name}-report.schema.json").read_text()))


@pytest.mark.parametrize("magnitude, scatter", [(4.5, 0.398), (5, 0.373), (6.5, 0.348)])
def test_the_scatter_is_drawn_once_for_all_buildings(magnitude, scatter):
    write_points(*[(0, 0, "A")] * 2000)
    median = boore(magnitude, 0, 200)
    Path("curve.csv").write_text("type,state,median_g,beta,slight_pct,serious_pct,critical_pct,dead_pct,trapped_pct\n"
                                 f"A,complete,{1.2 * median:.6f},0.6,0,0,0,0,0\n")
    found = json.loads(run(*POINTS, "--rupture", write_rupture(mag=magnitude), "--vs30", 200, "--fragility",
                           "curve.csv",
                           "--replications", 500).out)["metrics"]["destroyed"]
    assert found["mean"] == pytest.approx(2000 * stats.norm.cdf(-math.log(1.2) / math.hypot(0.6, scatter)), rel=0.01)
    ends = stats.norm.cdf((numpy.array([-1.645, 1.645]) * scatter - math.log(1.2)) / 0.6)
    assert found["range90"] == pytest.approx(2000 * ends, abs=20)


def test_a_larger_magnitude_never_harms_less():
    write_points(*[(i * KM / 4, 0, ["URML", "C1M", "W1"][i % 3], 150 + 5 * i) for i in range(200)],
                 header="lon,lat,structure,vs30")
    states = ["slight", "moderate", "extensive", "complete", "collapsed"]
    before = {}
    for magnitude in (3, 4.5, 4.6, 5.4, 5.5, 5.6, 7, 8.5):
        table = rows(run(*POINTS, "--magnitude", magnitude, "--epicentre", "0,0", "--format", "damage").out)
        harm = {(row["replication"], row["id"]): states.index(row["state"])
                for row in table if row["kind"] == "building"}
        assert all(harm.get(key, -1) >= state for key, state in before.items())
        before = harm
    assert len(before) > 2000


def test_points_and_a_map_are_the_same_model():
    write_street("street")
    Path("street/crs.json").write_text('{"crs": "EPSG:32631", "origin": [500000, 0]}')
    Path("street/buildings.csv").write_text("id,structure,code,vs30\n21,URML,pre,300\n22,C1L,,\n")
    Path("gisini.txt").write_text("Civilian=21\n" * 40 + "Civilian=22\n" * 9)
    write_points((22.0, 3, 0, "C1L", "", "", 9), (21, 3, 0, "urml", "Pre-code", 300, 40),
                 header="id,lon,lat,structure,code,vs30,people")
    options = ["--rupture", write_rupture([(2.9, -0.1), (3.1, -0.1), (3.1, 0.1), (2.9, 0.1)]), "--format",
               "replications"]
    on_map, as_points = (rows(run(*command, *options).out)
                         for command in (["quakesim", "street", "--gisini", "gisini.txt"], POINTS))
    people = [[[row[key] for key in row if "roads" not in key] for row in table] for table in (on_map, as_points)]
    assert people[0] == people[1] and sum(float(row["dead"]) for row in on_map) > 0


def test_points_keep_their_own_ids_and_fractions_of_people_add_up():
    write_points(("a1", 0, 0, "URM", 5, 0.4), ("007", 0, 0, "URM", 1, 0.4), ("=b", 0, 0, "URML", "", 2.2),
                 header="ID,Longitude,Latitude,Taxonomy,storeys,night")
    Path("changes.csv").write_text("id,structure\n007,W1\n")
    report = json.loads(run(*POINTS, "--pga", 0.5, "--buildings", "changes.csv").out)
    assert report["fragility"]["buildings"] == {"URML": 1, "URMM": 1, "W1": 1} and report["town"]["people"] == 3
    assert [row["id"] for row in by_building("--pga", 0.5)] == ["a1", "007", "'=b"]


@pytest.mark.parametrize("options, status, message", [
    ("--magnitude 9 --epicentre 13,42", 2, "outside the equation's range of 3 to 8.5"),
    ("--magnitude 2.9 --epicentre 13,42", 2, "outside the equation's range"),
    ("--magnitude 7.2 --epicentre 13,42 --mechanism normal", 2, "3 to 7 for a normal fault"),
    ("--magnitude 6 --epicentre 13,47", 1, "points.csv:2: error: building 1, at longitude 13 and latitude 42, is 5"),
    ("--magnitude 6 --epicentre 42,13", 1, "seem to be swapped"),
    ("--magnitude 6 --epicentre 37,-122", 2, "swapped: write -122,37"),
    ("--magnitude 6 --epicentre 13,42 --vs30 100", 2, "--vs30"),
    ("--magnitude 6", 2, "needs --epicentre"),
    ("--magnitude 6 --epicentre 13,42 --pga 1", 2, "give one"),
    ("--pga 1 --vs30 300", 2, "needs --magnitude or --rupture"),
    ("--pga 1 --gisini points.csv", 2, "does not go with --exposure"),
    ("--pga 1 --format districts", 1, "there are no districts"),
    ("", 2, "no quake is chosen"),
])
def test_an_earthquake_that_cannot_be_is_refused(options, status, message):
    write_points((13, 42, "W1"))
    assert message in refused(*POINTS, *options.split(), status=status)


@pytest.mark.parametrize("table, message", [
    ("lon,lat,structure\n0,0,W1\n0,0,adobe", "points.csv:3: error: building 2 needs the type 'ADOBE'"),
    ("lon,lat,structure\n0,0,W1\n37.8,-122.3,W1", "swapped"),
    ("lon,lat,structure\n500000,4000000,W1", "not metres"),
    ("lon,lat,structure\n0,0,W1\n0,0,", "points.csv:3: error: this building has no structure"),
    ("lon,lat,structure,vs30\n0,0,W1,0.4", "points.csv:2: error: vs30 0.4 is outside the equation's range"),
    ("lon,lat,structure,code\n0,0,W1,modern", "write pre, low, moderate or high"),
    ("lon,lat,structure,id\n0,0,W1,a\n0,0,W1,a", "points.csv:3: error: building 'a' is already on line 2"),
    ("lon,lat,structure,number\n0,0,W1,12", "a row is one building"),
    ("LONGITUDE,LATITUDE,TAXONOMY,BUILDINGS\n0,0,W1,12", "a row is one building"),
])
def test_a_bad_table_is_refused_by_its_line(table, message):
    Path("points.csv").write_text(table + "\n")
    assert message in refused(*POINTS, "--rupture", write_rupture())


def test_a_point_has_no_material_to_fall_back_on():
    write_points((0, 0, "adobe"))
    assert "needs the type 'ADOBE'" in refused(*POINTS, "--pga", 1, "--fragility",
                                               SOURCE / "examples/fragility/kobe.csv")


@pytest.mark.parametrize("rings, metadata, message", [
    ([], {"mag": 9.1}, "rupture.json:4:"), ([], {"mag": None}, "has no magnitude"), ([], {"mech": "XY"}, "mech 'XY'"),
    ([], {"mag": 7.5, "mech": "NM"}, "for a normal fault"), ([[(37, -122), (38, -122)]], {}, "swapped"),
    ([[]], {}, "has no coordinates"), ([], {"depth": 150}, "150 km deep")])
def test_a_bad_rupture_is_refused(rings, metadata, message):
    write_points((0, 0, "W1"))
    assert message in refused(*POINTS, "--rupture", write_rupture(*rings, **metadata))


LINE = {"type": "LineString", "coordinates": [[0, -0.1], [0, 0.1]]}


def features(*geometries):
    return {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": each} for each in geometries]}


def points_at(*longitudes):
    return [{"type": "Point", "coordinates": [lon, 0]} for lon in longitudes]


@pytest.mark.parametrize("fault", [LINE, {"type": "Feature", "geometry": LINE}, features(*points_at(0, 1), LINE)])
def test_a_fault_may_be_any_form_of_geojson(fault):
    write_points((10 * KM, 0, "W1"))
    Path("fault.json").write_text(json.dumps(fault))
    assert accelerations("--rupture", "fault.json", "--magnitude", 6) == pytest.approx([boore(6, 10, 760)], rel=1e-4)


@pytest.mark.parametrize("fault, message", [
    (features(*points_at(0, 1)), "a second point"), ({"coordinates": []}, "no polygon, line or point"),
    ({"geometry": None}, "no polygon, line or point"), ([], "this is not a rupture")])
def test_geojson_with_no_clear_fault_is_refused(fault, message):
    write_points((0, 0, "W1"))
    Path("fault.json").write_text(json.dumps(fault))
    assert message in refused(*POINTS, "--rupture", "fault.json", "--magnitude", 6)


def test_another_magnitude_on_the_same_fault_gets_a_note():
    write_points((0, 0, "W1"))
    assert "magnitude 6.5, and keeps its size at 7" in run(*POINTS, "--rupture", write_rupture(), "--magnitude", 7).err


def test_buildings_whose_people_are_missing_are_counted():
    write_points((0, 0, "W1", 0), (0, 0, "W1", "NA"), (0, 0, "W1", 4), header="lon,lat,structure,people")
    assert "no people are given for 1 of the 3 buildings" in run(*POINTS, "--pga", 0.5).err


def test_a_map_needs_a_place_on_the_earth():
    shutil.copytree(TOWN, "town")
    Path("gisini.txt").write_text("Civilian=431\n")
    assert "crs.json" in refused("quakesim", "town", "--gisini", "gisini.txt", "--rupture", write_rupture())
