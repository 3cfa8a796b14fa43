import json
from pathlib import Path

import pytest
from harness import data, long_check, refused, rows, run
from osgeo import gdal
from rescue import census, write_street
from shapely.geometry import Polygon


def field(town, scenario, *options):
    Path("gisini.txt").write_text(scenario)
    run("layoutgen", "--map", town, "--gisini", "gisini.txt", "-o", "streets.json", *options)
    run("pathfield", "streets.json", "-o", "streets.field")


def evacuate(town, *options):
    return run("crowdsim", "streets.field", "--map", town, "--gisini", "gisini.txt", *options).out


def populated(town, people, *options):
    text = census(people, indoors=80, more="male_num_ratio 0.5")
    return run("gisini-gen", "-starttime", "12:00", town, "--mapdata", "-", *options, stdin=text).out


def person(place, gender=1, age=20):
    return f"# person gender:{gender} age:{age}\nCivilian={place}\n"


def test_floor_is_the_roads_and_the_goal_is_three_metres_of_them():
    write_street("street")
    field("street", "Refuge=22")
    layout = json.loads(Path("streets.json").read_text())
    scale = layout["metres-per-pixel"]
    assert Polygon(layout["contour"]).area * scale**2 == pytest.approx(100 * 4, abs=2.5)
    west, across, _, north, _, down = layout["geotransform"]
    goal = Polygon([(west + x * across, north + y * down) for x, y in layout["goals"]["refuge"][0]])
    assert goal.bounds == pytest.approx((97, -2, 100.5, 2), abs=0.02)


@pytest.mark.parametrize("gender, age, slowest, fastest",
                         [(1, 20, 1.11, 1.85), (2, 40, 0.71, 1.19), (2, 60, 0.56, 0.94)])
def test_a_walk_takes_the_reaction_time_and_the_distance_over_the_speed(gender, age, slowest, fastest):
    write_street("street")
    field("street", "Refuge=22\n" + person(21, gender, age) + person(22) + person("12,40000", gender, age))
    for seed in range(3):
        arrivals = rows(evacuate("street", "--format", "arrivals", "--reaction", 60, "--seed", seed))
        far, sheltered, near = (float(row["time"]) for row in arrivals)
        assert 60 + 97 / fastest <= far <= 62 + 97 / slowest * 1.03
        assert 60 + 7 / fastest <= near <= 62 + 7 / slowest
        assert sheltered == 0


def test_stairs_add_time():
    write_street("street", length=20, floors=5)
    field("street", "Refuge=22\n" + person(21) * 20)
    level, stairs = (json.loads(evacuate("street", "--reaction", 0, "--stairs", s))["end_time"] for s in (0, 100))
    assert level < 60 and 4 * 100 * 1.34 / 1.85 < stairs < 4 * 100 * 1.34 / 1.11 + 30


def test_people_go_to_the_nearest_refuge():
    write_street("street")
    field("street", "Refuge=21\nRefuge=22\n" + person("11,30000", age=8) * 3 + person("12,5000", age=70) + person(21))
    report = json.loads(evacuate("street"))
    figures = report["evacuation"]
    assert (report["agents"], report["arrived"], figures["safe_at_start"]) == (5, 5, 1)
    assert [(entry["refuge"], entry["people"]) for entry in figures["by_refuge"]] == [(21, 4), (22, 1)]
    assert [(entry["ages"], entry["people"]) for entry in figures["by_age"]] == [("0-14", 3), ("15-29", 1), ("65+", 1)]
    times = sorted(float(row["time"]) for row in rows(evacuate("street", "--format", "arrivals")))
    assert [figures[key] for key in ("t50", "t90", "t100")] == pytest.approx([times[2], times[4], times[4]], abs=0.01)


def test_those_behind_a_blocked_road_are_counted_and_located():
    write_street("street")
    field("street", "Refuge=22\n" + person(21) * 2 + person("11,25000") + person("12,9000") * 3, "--blocked", 11)
    figures = json.loads(evacuate("street"))["evacuation"]
    assert (figures["safe"], figures["cut_off"], figures["t100"]) == (3, 3, figures["last_arrival"])
    assert figures["cut_off_places"] == [dict(place="road", place_id=11, people=1, x=25, y=0),
                                         dict(place="building", place_id=21, people=2, x=-5, y=0)]


def test_mismatches_are_refused():
    write_street("street")
    field("street", "Refuge=22")
    assert "21 is a building" in refused("layoutgen", "--map", "street", "--gisini", "gisini.txt", "--blocked", 21)
    Path("gisini.txt").write_text("Refuge=21")
    assert "refuges 22, but the scenario has 21" in refused("crowdsim", "streets.field", "--map", "street",
                                                            "--gisini", "gisini.txt")
    assert "no refuge" in refused("layoutgen", "--map", "street", "--gisini", "-", stdin="Civilian=21")
    assert "--gisini" in refused("crowdsim", "streets.field", "--map", "street", status=2)


@pytest.mark.parametrize("name", ["Kobe", "Kobe_4", "Southampton", "modern-test"])
def test_everybody_on_a_real_map_reaches_a_refuge(name):
    town = data(f"maps/{name}")
    field(town, populated(town, 1000, "--refuges", 4))
    report = json.loads(evacuate(town))
    assert report["agents"] == report["arrived"] == 1000


def test_everybody_in_helsinki_reaches_a_refuge():
    run("mapconv", data("osm/helsinki-centre.osm.pbf"), "town", "--to", "legacy")
    field("town", populated("town", 1000, "--refuges", 4))
    assert json.loads(evacuate("town"))["arrived"] == 1000


@pytest.mark.parametrize("people", [4000, pytest.param(20000, marks=long_check)])
def test_a_large_crowd_leaves_the_larger_kobe(people):
    town = data("maps/Kobe_4")
    field(town, populated(town, people, "--base", town / "gisini.txt"))
    assert json.loads(evacuate(town))["arrived"] == people


def test_the_crowding_map_of_kobe_lies_in_kobe():
    town = data("maps/Kobe")
    field(town, populated(town, 50), "--crs", "EPSG:30165")
    evacuate(town, "--density", "crowding.tif")
    corners = gdal.Info("crowding.tif", format="json")["wgs84Extent"]["coordinates"][0]
    assert min(corners) == pytest.approx([135.147, 34.655], abs=0.004)
