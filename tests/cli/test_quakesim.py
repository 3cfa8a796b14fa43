"""quakesim against sums that are worked out here, from the published figures."""

import json
import math
import shutil
import struct
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
from harness import SOURCE, data, refused, rows, run
from osgeo import gdal, osr
from rescue import TOWN, census, load, write_street
from scipy import stats

NODES, ROADS, BUILDINGS = load(TOWN)
STATES = ["slight", "moderate", "extensive", "complete", "collapsed"]
HEADER = "type,state,median_g,beta,slight_pct,serious_pct,critical_pct,dead_pct,trapped_pct\n"
# Every building falls.
CERTAIN = HEADER + "".join(f"{material},collapsed,0.001,0.1,0,0,0,0,0\n" for material in ("WOOD", "STEEL", "RC"))


def populate(town=TOWN, people=4000, name="gisini.txt", time="3:00", indoors=90):
    run("gisini-gen", "-starttime", time, town, "--mapdata", "-", "-o", name, stdin=census(people, indoors=indoors))
    lines = Path(name).read_text().splitlines()
    return [int(line[9:].split(",")[0]) for line in lines if line.startswith("Civilian=")]


def quake(*options, town=TOWN, gisini="gisini.txt"):
    return run("quakesim", town, "--gisini", gisini, *options).out


def damage(*options, **more):
    once = [] if "--replications" in options else ["--replications", 1]
    return rows(quake("--format", "damage", *once, *options, **more))


def metrics(*options, **more):
    return json.loads(quake(*options, **more))["metrics"]


def assert_agrees(metric, expected):
    """Within four standard errors."""
    low, high = metric["ci95"]
    assert metric["mean"] == pytest.approx(expected, abs=high - low) and high - low < 0.25 * expected


def test_kobe_with_its_own_shaking():
    kobe = data("maps/Kobe")
    found = metrics("--replications", 400, town=kobe, gisini=kobe / "gisini.txt")
    assert found["collapsed"]["mean"] == pytest.approx(283.6, rel=0.02)
    assert found["collapsed"]["mean"] + found["buildings_moderate"]["mean"] == pytest.approx(593.1, rel=0.01)


def test_wooden_houses_follow_the_legacy_curves_and_tokyos_rates():
    write_street("street")
    Path("gisini.txt").write_text("Civilian=21\n" * 200 + "Civilian=11,500\n" * 50)
    found = metrics("--pga", 0.7, "--replications", 3000, town="street")
    collapsed, moderate, slight = (stats.norm.cdf((math.log(0.7 * 980.665) - centre) / spread)
                                   for centre, spread in ((6.883, 0.636), (5.683, 0.910), (4.045, 1.441)))
    assert_agrees(found["collapsed"], 2 * collapsed)
    assert_agrees(found["buildings_moderate"], 2 * (moderate - collapsed))
    assert_agrees(found["buildings_slight"], 2 * (slight - moderate))
    for name, rate in (("dead", 0.0676 / 2.5), ("injured_serious", 0.0309), ("trapped", 0.117)):
        assert_agrees(found[name], 200 * collapsed * rate)
    assert_agrees(found["injured_slight"], 200 * (0.08 * collapsed + 0.01 * (moderate - collapsed)))


@pytest.mark.parametrize("code, pga", [("pre", 0.35), ("high", 0.9)])
def test_hazus_matches_its_published_tables(code, pga):
    curves = {(row["type"], row["code"]): row for row in rows(data("earthquake/hazus-fragility.csv").read_text())}
    rates = {(row["type"], row["state"]): row for row in rows(data("earthquake/hazus-casualties.csv").read_text())}
    shutil.copytree(TOWN, "town")
    given = {ident: ["URML", "C1H"][i % 2] for i, ident in enumerate(list(BUILDINGS)[::5])}
    Path("town/buildings.csv").write_text("id,structure\n" + "".join(f"{i},{kind}\n" for i, kind in given.items()))
    occupants = Counter(populate("town"))
    expected = Counter()
    for ident, building in BUILDINGS.items():
        height = "LMH"[(building["floors"] > 3) + (building["floors"] > 7)]
        usual = ["W1" if building["area"] <= 46500 else "W2", "S1" + height, "C2" + height][building["code"]]
        kind = given.get(ident, usual)
        curve = curves.get((kind, code)) or curves[kind, "low"]
        at_least = [stats.norm.cdf(math.log(pga / float(curve[state])) / 0.64) for state in STATES[:4]]
        at_least += [at_least[3] * float(curve["collapse_share"]), 0]
        for state, chance in zip(STATES, -numpy.diff(at_least)):
            expected["collapsed" if state == "collapsed" else f"buildings_{state}"] += chance
            for injury in ("slight", "serious", "critical", "dead"):
                hurt = chance * occupants[ident] * float(rates[kind, state][injury]) / 100
                expected["dead" if injury == "dead" else f"injured_{injury}"] += hurt
        expected["trapped"] += at_least[3] * occupants[ident] * 0.117
    found = metrics("--fragility", "hazus", "--code", code, "--pga", pga, "--replications", 1500, town="town")
    for name, value in expected.items():
        assert_agrees(found[name], value)


@pytest.mark.parametrize("table", ["kobe", "hazus"])
def test_more_shaking_never_harms_less(table):
    populate()
    before = {}
    for pga in (0, 0.05, 0.2, 0.21, 0.5, 1, 5):
        harm = {}
        for row in damage("--pga", pga, "--fragility", table, "--replications", 3):
            key = (row["replication"], row["kind"], row["id"])
            if row["kind"] == "building":
                harm[key] = STATES.index(row["state"])
            elif row["kind"] == "road":
                harm[key] = -float(row["width"])
            elif row["kind"] == "person":
                harm[key, row["state"] == "trapped"] = row["state"] == "dead"
        assert all(harm[key] >= level for key, level in before.items()) and bool(harm) == (pga > 0)
        before = harm


def test_hours_share_their_buildings_and_the_table_agrees_with_the_report():
    places = populate()
    populate(name="noon.txt", people=2000, time="12:00")
    options = ["--pga", 0.6, "--replications", 4]
    night, noon = damage(*options), damage(*options, gisini="noon.txt")
    assert [row for row in night if row["kind"] in ("building", "road")] == \
        [row for row in noon if row["kind"] in ("building", "road")]
    fallen = {(row["replication"], int(row["id"])) for row in night if row["state"] == "collapsed"}
    assert all((row["replication"], places[int(row["id"]) - 1]) in fallen for row in night if row["state"] == "dead")
    report = json.loads(quake(*options, "--compare", "noon.txt"))
    at_night, at_noon = (Counter(row["state"] for row in table) for table in (night, noon))
    for name, state in (("collapsed",) * 2, ("dead",) * 2, ("trapped",) * 2, ("roads_blocked", "blocked")):
        assert report["metrics"][name]["mean"] == pytest.approx(at_night[state] / 4)
        assert report["difference"][name]["mean"] == pytest.approx((at_night[state] - at_noon[state]) / 4)


@pytest.mark.parametrize("form", ["report", "damage"])
def test_threads_and_shards_give_the_same_bytes(form):
    populate()
    options = ["--pga", 0.6, "--replications", 5, "--format", form]
    for shard in (1, 2):
        quake(*options, "--shard", f"{shard}/2", "-o", shard)
    assert run("quakesim", "--merge", 2, 1).out == quake(*options, "--threads", 1) == quake(*options, "--threads", 3)


def write_lane(*boxes):
    """A street 4 m wide along y = 0, with a building of 3 floors in each of two boxes."""
    write_street("lane", floors=3)
    values = list(struct.unpack("<56i", Path("lane/building.bin").read_bytes()))
    for start, (left, bottom, right, top) in zip((20, 46), boxes):
        ring = (left, bottom, right, bottom, right, top, left, top, left, bottom)
        values[start:start + 10] = [1000 * metres for metres in ring]
    values[40] = 1  # Both open at the west end, so that road 12 is no building's own path.
    Path("lane/building.bin").write_bytes(struct.pack("<56i", *values))
    Path("gisini.txt").write_text("Civilian=21\n")
    Path("certain.csv").write_text(CERTAIN)


def widths_left(replications=1500):
    table = damage("--pga", 1, "--fragility", "certain.csv", "--debris", "0.3-1.2", "--replications", replications,
                   town="lane")
    found = [row for row in table if row["kind"] == "road"]
    assert all((row["state"] == "blocked") == (float(row["width"]) < 0.6) for row in found)
    return {ident: [float(row["width"]) for row in found if row["id"] == ident] for ident in ("11", "12")}


@pytest.mark.parametrize("boxes, left", [
    ([(60, 2, 70, 12), (60, 20, 70, 30)], lambda one, other: 4 - one),
    ([(60, 2, 70, 12), (65, -12, 75, -2)], lambda one, other: 4 - one - other),
    ([(55, 2, 65, 12), (80, -12, 90, -2)], lambda one, other: 4 - numpy.maximum(one, other)),
    ([(60, 4, 70, 12), (60, 20, 70, 30)], lambda one, other: (6 - one)[one > 2]),
], ids=["one side", "facing", "staggered", "set back"])
def test_debris_leaves_what_the_walls_do_not_cover(boxes, left):
    write_lane(*boxes)
    expected = numpy.maximum(0, left(*numpy.random.default_rng(1).uniform(0.9, 3.6, (2, 10**5))))
    found = widths_left()
    assert found["11"] == [] and len(found["12"]) / 1500 == pytest.approx(len(expected) / 10**5, abs=0.05)
    levels = [10, 50, 90]
    assert numpy.percentile(found["12"], levels) == pytest.approx(numpy.percentile(expected, levels), abs=0.15)


def test_a_wall_falls_as_far_as_in_rcrs_server():
    """0.1 to 0.4 of three floors of 7 m, from 6 m beside a street that is 4 m wide."""
    write_lane((60, 8, 70, 18), (60, 40, 70, 50))
    found = metrics("--pga", 1, "--fragility", "certain.csv", "--replications", 2000, town="lane")
    assert_agrees(found["roads_narrowed"], (0.4 * 21 - 6) / (0.3 * 21))


def test_no_debris_falls_in_a_tunnel_or_from_a_roof():
    write_lane((60, 2, 70, 12), (80, 2, 90, 12))
    assert widths_left(3)["12"]
    Path("lane/roads.csv").write_text("id,level\n12,-1\n")
    assert not widths_left(3)["12"]
    Path("lane/roads.csv").unlink()
    Path("lane/buildings.csv").write_text("id,use\n21,none\n22,none\n")
    assert not widths_left(3)["12"]


def test_a_building_blocks_a_passage_through_it_but_not_its_own_path():
    write_lane((60, -5, 70, 5), (10, 2, 20, 12))
    assert widths_left(2) == {"11": [], "12": [0, 0]}
    quake("--pga", 1, "--fragility", "certain.csv", "--legacy-files", "lane", town="lane")
    assert Path("lane/blockades.lst").read_text() == "0\n4000\n"


def test_legacy_files_hold_the_same_quake():
    populate()
    pga = 750 / 980.665
    table = damage("--pga", pga, "--legacy-files", "out")
    assert damage("--shaking", "out/galpolydata.dat") == table
    lines = Path("out/galpolydata.dat").read_text().split()
    assert lines[:2] == ["6,1", "6,5"] and lines[2] == lines[6] and Path("out/shindopolydata.dat").exists()
    left = {int(row["id"]): float(row["width"]) * (row["state"] != "blocked") for row in table if row["kind"] == "road"}

    def middle(ident):
        return [sum(ends) // 2 for ends in zip(*(NODES[ROADS[ident][end]]["at"] for end in ("head", "tail")))]

    expected = [ROADS[i]["width"] - round(1000 * left[i]) if i in left else 0 for i in sorted(ROADS, key=middle)]
    assert list(map(int, Path("out/blockades.lst").read_text().split())) == expected and len(left) > 10


def test_a_later_polygon_wins_and_the_count_of_lines_is_not_trusted():
    write_street("street")
    Path("gisini.txt").write_text("Civilian=21\n")
    west = "-20000,-9000\n0,-9000\n0,9000\n-20000,9000\n-20000,-9000\n"
    Path("street/galpolydata.dat").write_text(f"24,2\n9,5\n{west}4,5\n{west}", newline="\r\n")
    assert json.loads(quake(town="street"))["pga"] == pytest.approx(
        {"min": 150 / 980.665, "mean": 350 / 980.665, "max": 550 / 980.665})


def write_raster(values, west):
    """Two cells of longitude and latitude, which meet 0.01 degrees east of `west`."""
    raster = gdal.GetDriverByName("GTiff").Create("shaking.tif", 2, 1, 1, gdal.GDT_Float64)
    raster.SetGeoTransform([west, 0.01, 0, 0.01, 0, -0.02])
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(4326)
    raster.SetSpatialRef(crs)
    raster.GetRasterBand(1).WriteRaster(0, 0, 2, 1, struct.pack("2d", *values))
    raster.GetRasterBand(1).SetNoDataValue(-9999)


@pytest.fixture
def street_on_the_equator():
    """The meridian of 3° east runs between its two buildings."""
    write_street("street")
    Path("street/crs.json").write_text('{"crs": "EPSG:32631", "origin": [499950, 0]}')
    Path("gisini.txt").write_text("Civilian=21\n")


def test_a_raster_in_degrees_shakes_each_building_by_its_cell(street_on_the_equator):
    write_raster([0.05, 4.9], 2.99)
    table = damage("--shaking", "shaking.tif", "--fragility", "kobe", "--legacy-files", "out", town="street")
    assert [row["id"] for row in table if row["state"] == "collapsed"] == ["22"]
    again = json.loads(quake("--shaking", "out/galpolydata.dat", town="street"))["pga"]
    assert (again["min"], again["max"]) == pytest.approx((0.05, 4.9), abs=0.051)


@pytest.mark.parametrize("values, west, message", [
    ([0.5, 0.5], 10, "this raster misses the map"),
    ([0.5, -9999], 2.99, "this raster has no value for 1 of the 2 buildings: 22"),
    ([80, 80], 2.99, "the shaking at building 21 (column 0, row 0) is 80 g"),
])
def test_bad_rasters_are_refused(street_on_the_equator, values, west, message):
    write_raster(values, west)
    assert f"shaking.tif: error: {message}" in \
        refused("quakesim", "street", "--gisini", "gisini.txt", "--shaking", "shaking.tif")


@pytest.mark.parametrize("option, content, message", [
    ("--shaking", "0,0\n", "bad:1: error: no quake is chosen"),
    ("--shaking", "5,1\n7,4\n-9,-9\n-5,-9\n-5,-5\n-9,-9\n", "bad: error: these polygons miss the map"),
    ("--shaking", "5,1\n850,4\n", "bad:2:1: error: level 850 is not from"),
    ("--shaking", "5,1\n7,4\n0,0\n", "bad:3: error: the file ends before"),
    ("--shaking", "0.6\n", "bad:1:1: error: this line is not two whole numbers"),
    ("--fragility", CERTAIN + "RC,slight,0.5,0.4,0,0,0,0,0", "bad:4: error: median_g '0.001' is not above the 0.5"),
    ("--fragility", CERTAIN + "RC,collapsed,1,1,0,0,0,0,0", "bad:5: error: state 'collapsed' of this type is already"),
    ("--fragility", HEADER + "RC,slight,300,0.4,0,0,0,0,0", "medians are in g"),
    ("--fragility", HEADER + "RC,slight,1,0.4,60,60,0,0,0", "bad:2: error: the injured and the dead sum to 120%"),
    ("--fragility", HEADER + "RC,slight,1,0.4,0,0,0,0,0", "which the fragility table lacks"),
])
def test_bad_files_are_refused_by_name_and_line(option, content, message):
    Path("gisini.txt").write_text("Civilian=431\n")
    Path("bad").write_text(content)
    pga = ["--pga", 0.5] * (option == "--fragility")
    assert message in refused("quakesim", TOWN, "--gisini", "gisini.txt", *pga, option, "bad", "--legacy-files", "out")
    assert not Path("out").exists()


def test_an_unknown_structure_is_refused_by_its_line():
    shutil.copytree(TOWN, "town")
    Path("town/buildings.csv").write_text("id,structure\n431,urm\n323,brick\n")
    Path("gisini.txt").write_text("Civilian=431\n")
    assert "buildings.csv:3: error: building 323 needs the type 'BRICK'" in \
        refused("quakesim", "town", "--gisini", "gisini.txt", "--pga", 0.5, "--fragility", "hazus")


@pytest.mark.parametrize("options, message", [
    (["--pga", 80], "for 80 percent of g write 0.8"),
    ([], "no quake is chosen"),
    (["--pga", 1, "--shaking", "x"], "give one"),
])
def test_bad_command_lines(options, message):
    Path("gisini.txt").write_text("Civilian=431\n")
    assert message in refused("quakesim", TOWN, "--gisini", "gisini.txt", *options, status=2)


@pytest.mark.parametrize("name", ["kobe", "hazus"])
def test_a_copy_of_a_shipped_table_gives_the_same_quake(name):
    populate()
    Path("mine.csv").write_text((SOURCE / f"examples/fragility/{name}.csv").read_text())
    assert damage("--pga", 0.6, "--fragility", "mine.csv") == damage("--pga", 0.6, "--fragility", name)


def test_the_picture_shows_the_replication_with_a_key_and_a_scale():
    populate()
    states = Counter(row["state"] for row in damage("--pga", 0.8, "--picture", "quake.svg"))
    picture = ElementTree.parse("quake.svg")
    for name in ("collapsed", "narrowed", "dead"):
        assert picture.find(f".//*[@class='{name}']").get("d").count("M") == states[name] > 0
    assert f"collapsed ({states['collapsed']})" in picture.find(".//*[@class='key']").itertext()
    assert "".join(picture.find(".//*[@class='scale']").itertext()).endswith("0 m")


def test_a_modern_map_loses_its_roads_too():
    run("mapgen", "--buildings", 60, "-o", "town")
    populate("town", name="town/gisini.txt")
    run("mapconv", "town", "modern", "--to", "rcr-gml", "--gisini", "town/gisini.txt")
    legacy = metrics("--pga", 1, "--replications", 20, town="town", gisini="town/gisini.txt")
    modern = metrics("--pga", 1, "--replications", 20, town="modern", gisini="modern/scenario.xml")
    assert modern["collapsed"] == legacy["collapsed"] and modern["roads_narrowed"]["mean"] > 0
