import json
import math
import os
import random
import re
import shutil
import struct
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import SOURCE, data, refused, rows, run, shell
from rescue import TOWN, census, load, write_street
from scipy import stats
from shapely.geometry import Point, Polygon

SAMPLES = SOURCE / "tests/samples/rescue"
SCENARIO = "{urn:roborescue:map:scenario}"
PERSON = "{urn:x-mapdata:person}"


def generate(mapdata, *options, time="12:00", town=TOWN):
    return run("gisini-gen", "-starttime", time, town, "--mapdata", "-", *options, stdin=mapdata).out


def civilians(mapdata, *options, **more):
    return rows(generate(mapdata, "--format", "csv", *options, **more))


def is_rounded(count, exact):
    return math.floor(exact) <= count <= math.ceil(exact)


def fixtures(scenario):
    return sorted(re.sub(r" |,\s*0$", "", line) for line in scenario.splitlines() if re.match(r"(?!Civ)\w.*=", line))


MALE = [Fraction(i + 1, 231) for i in range(21)]
QUARTERS = [Fraction(i + 2, 100) for i in range(96)]
EXACT = f"""set_allocation
7:00-18:00 Building:431 female 20-39 0.3
23:00-1:00 Road:60 male 50-59 0.6
end_set_allocation
civilian_num 100003 civilian_reduction_ratio 0.1 daytime_population_ratio 0.69 male_num_ratio 0.47
male_age_ratios {" ".join(str(i + 1) for i in range(21))}
female_age_ratios {"1 " * 21}
interior_ratios {" ".join(str(i + 2) for i in range(96))}
"""


@pytest.mark.parametrize("time, total, rule", [
    ("6:59", 10000, None), ("7:00", 6900, "2"), ("17:59", 6900, "2"), ("18:00", 10000, None),
    ("22:59", 10000, None), ("23:00", 10000, "3"), ("0:00", 10000, "3"), ("24:00", 10000, "3"), ("1:00", 10000, None),
])
def test_counts_are_exact_to_one_person(time, total, rule):
    people = civilians(EXACT, time=time)
    assert len(people) == total
    assert is_rounded(sum(p["gender"] == "1" for p in people), total * Fraction(47, 100))
    bands = Counter((p["gender"], int(p["age"]) // 5) for p in people)
    for band in range(21):
        assert is_rounded(bands["1", band], total * Fraction(47, 100) * MALE[band])
        assert is_rounded(bands["2", band], total * Fraction(53, 100) / 21)
    claimed = [p for p in people if p["rule"]]
    assert {p["rule"] for p in claimed} == ({rule} if rule else set())
    if rule:
        gender, ages, ratio, place = {"2": ("2", range(20, 40), 3, "431"), "3": ("1", range(50, 60), 6, "60")}[rule]
        matching = [p for p in people if p["gender"] == gender and int(p["age"]) in ages]
        assert is_rounded(len(claimed), len(matching) * Fraction(ratio, 10))
        assert all(p["gender"] == gender and int(p["age"]) in ages and p["place_id"] == place for p in claimed)
    hours, minutes = map(int, time.split(":"))
    rest = [p for p in people if not p["rule"]]
    assert is_rounded(sum(p["place"] == "building" for p in rest), len(rest) * QUARTERS[hours % 24 * 4 + minutes // 15])


def test_the_later_rule_wins_and_the_earlier_takes_what_is_left():
    rules = [f"0:00-0:00 Building:{place} all 0-104 {ratio}" for place, ratio in ((431, 0.5), (323, 0.2), (334, 0.7))]
    assert Counter(p["place_id"] for p in civilians(census(1000, *rules))) == {"334": 700, "323": 200, "431": 100}


def test_small_shares_are_right_on_average():
    text = census(1, "0:00-0:00 Road:60 all 0-104 0.25", more="male_num_ratio 0.3")
    people = [civilians(text, "--seed", seed)[0] for seed in range(150)]
    assert stats.binomtest(sum(p["gender"] == "1" for p in people), 150, 0.3).pvalue > 0.001
    assert stats.binomtest(sum(p["rule"] == "2" for p in people), 150, 0.25).pvalue > 0.001


def test_placement_follows_floor_area_and_road_surface():
    _, roads, buildings = load(TOWN)
    text = "".join(generate(census(10000), "--seed", seed) for seed in range(30))
    entries = [(int(i), int(offset or 0)) for i, offset in re.findall(r"^Civilian=(\d+),?(\d*)", text, re.M)]
    counts = Counter(i for i, _ in entries)
    areas = {i: building["area"] for i, building in buildings.items()}
    for weights in (areas, {i: road["length"] * road["width"] for i, road in roads.items()}):
        scale = 150000 / sum(weights.values())
        assert stats.chisquare([counts[i] for i in weights], [w * scale for w in weights.values()]).pvalue > 0.001
    assert stats.kstest([offset / roads[i]["length"] for i, offset in entries if i in roads], "uniform").pvalue > 0.001


def test_a_material_rule_uses_that_material_alone():
    buildings = load(TOWN)[2]
    people = civilians(census(500, "0:00-24:00 Building:STEEL all 0-104 1"))
    assert {buildings[int(p["place_id"])]["code"] for p in people} == {1}


def test_head_count_comes_from_the_box_of_the_nodes():
    xs, ys = zip(*(node["at"] for node in load(TOWN)[0].values()))
    expected = round(9000 * (max(xs) - min(xs)) * (max(ys) - min(ys)) / 1e12)
    assert len(civilians("population_density 9000")) == expected
    assert len(civilians("population_density 9000 map_dimension 0.5")) == 4500


def test_every_format_describes_the_same_people():
    nodes, roads, buildings = load(TOWN)
    people = civilians(EXACT)
    flat = re.findall(r"^# person gender:(\d) age:(\d+)\nCivilian=(\d+),?(\d*)$", generate(EXACT), re.M)
    assert [entry[:3] for entry in flat] == [(p["gender"], p["age"], p["place_id"]) for p in people]
    old = re.findall(r"^Civilian\d+=0,0,(\d+),0,0,(\d+),0$", generate(EXACT, "--format", "gisini-old"), re.M)
    assert old == [(entry[2], entry[3] or "0") for entry in flat]
    modern = ElementTree.fromstring(generate(EXACT, "--format", "scenario-xml")).iter(SCENARIO + "civilian")
    keys = (PERSON + "gender", PERSON + "age", SCENARIO + "location")
    assert [tuple(map(civilian.get, keys)) for civilian in modern] == [entry[:3] for entry in flat]
    summary = json.loads(generate(EXACT, "--format", "summary"))
    assert sum(band["placed"] for band in summary["bands"]) == summary["head_count"]["placed"] == len(people)
    assert summary["rules"][0]["placed"] == sum(p["rule"] == "2" for p in people)
    for person, entry in zip(people[:300], flat):
        at = (float(person["x"]) * 1000, float(person["y"]) * 1000)
        if person["place"] == "building":
            assert Polygon(buildings[int(entry[2])]["outline"]).contains(Point(at))
        else:
            assert abs(math.dist(at, nodes[roads[int(entry[2])]["head"]]["at"]) - int(entry[3] or 0)) < 2


def test_fixtures_keep_the_competitions_ranges_at_every_hour():
    for seed in range(10):
        night = fixtures(generate(EXACT, "--seed", seed, time="3:00"))
        assert night == fixtures(generate(census(3), "--seed", seed))
        kinds = Counter(line.split("=")[0] for line in night)
        assert kinds["FireStation"] == kinds["PoliceOffice"] == kinds["AmbulanceCenter"] == 1
        assert 10 <= kinds["FireBrigade"] <= 15 and 10 <= kinds["PoliceForce"] <= 15
        assert 5 <= kinds["AmbulanceTeam"] <= 8 and 1 <= kinds["Refuge"] <= 5 and 2 <= kinds["FirePoint"] <= 8
    full = generate(census(0), "--refuges", 397, "--fires", 0)
    assert len(set(re.findall(r"^(?:Refuge|\w+(?:Station|Office|Center))=(\d+)", full, re.M))) == 400


@pytest.mark.parametrize("form", ["gisini", "gisini-old", "scenario-xml"])
def test_base_can_be_rewritten_in_place(form):
    Path("old").write_text(generate(census(50), "--format", form, "--seed", 9))
    generate(census(7), "--base", "old", "-o", "old")
    once = Path("old").read_text()
    generate(census(7), "--base", "old", "-o", "old")
    assert Path("old").read_text() == once == generate(census(7), "--base", "old", "--format", form)
    assert fixtures(generate(census(7), "--base", "old", "--format", "gisini")) == \
        fixtures(generate(census(7), "--seed", 9))
    assert len(re.findall(r"^Civilian\d*=|<scenario:civilian ", once, re.M)) == 7


def test_base_keeps_what_the_user_wrote():
    Path("base").write_bytes(b"\xef\xbb\xbf# the gym\r\nrefuge = 431\r\nAmbulanceCentre=323\r\nFireBrigade=60, 15 \r\n"
                             b"Civilian=999999\r\nImportantBuilding 334=3")
    assert generate(census(0), "--base", "base").splitlines()[3:] == [
        "# Motionless objects", "# the gym", "Refuge=431", "AmbulanceCenter=323", "# Moving objects",
        "FireBrigade=60,15", "# Important buildings", "ImportantBuilding 334=3", "# Civilians"]


@pytest.mark.parametrize("name", ["gisini-1.txt", "gisini-old-1.txt", "scenario-1.xml"])
def test_stored_samples_still_read(name):
    assert fixtures(generate(census(0), "--base", SAMPLES / name, "--format", "gisini")) == [
        "FireBrigade=60", "FirePoint=334", "FireStation=323", "Refuge=431"]


@pytest.mark.parametrize("base, message", [
    ("Refuge=60", "base:1: error: 60 is a road, but this entry needs a building"),
    ("\nFireBrigade=99999", "base:2: error: 99999 is not a building, road or node"),
    ("Refuj=431", "the nearest is Refuge"),
    ("Refuge=431,2", "has 2 values"),
    ("[MotionLessObject]\nRefugeNum=2\nRefuge0=0,0,431,0", "base:2: error: this line announces 2"),
    ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', "document type declaration"),
    ('<s:scenario xmlns:s="urn:roborescue:map:scenario"><s:refuge location="431"/></s:scenario>', "prefix"),
    ("", "is empty"),
])
def test_a_bad_base_is_refused_and_kept(base, message):
    Path("base").write_text(base)
    assert message in refused("gisini-gen", "-starttime", "1:00", TOWN, "--base", "base", "-o", "base")
    assert Path("base").read_text() == base


@pytest.mark.parametrize("form", ["gisini", "scenario-xml"])
def test_the_head_says_how_to_make_it_again(form):
    folder = "it's a--b=c"
    shutil.copytree(TOWN, folder)
    made = run("gisini-gen", "-starttime=5:46", "-mapdir", folder, "--seed", 4, "--fires", "1-2", "--format", form).out
    assert not re.search(r"^#.*=|<!-- .*--.*-->", made, re.M)
    assert shell(re.search(r"\$ (gisini-gen .*?)( -->)?$", made, re.M)[1]).out == made


def damage(name, change):
    return lambda: Path("town", name).write_bytes(change(Path("town", name).read_bytes()))


@pytest.mark.parametrize("spoil, options, message", [
    (damage("node.bin", lambda raw: raw[:-9]), [], "node.bin: error: this is not a valid node.bin"),
    (damage("road.bin", lambda raw: (TOWN / "node.bin").read_bytes()), [], "may be swapped"),
    (damage("building.bin", lambda raw: random.Random(1).randbytes(5000)), [], "building.bin: error"),
    (damage("road.bin", lambda raw: raw[:12] + struct.pack("<i", 2_000_000_000) + raw[16:]), [], "2000000000"),
    (damage("road.bin", lambda raw: raw[:24] + struct.pack("<i", 77777) + raw[28:]), [], "refers to node 77777"),
    (damage("mapdata.txt", lambda raw: raw.replace(b"g:334", b"g:60")), [], "60 is a road"),
    (damage("mapdata.txt", lambda raw: raw + b"civilian_num 200000000"), [], "limit of 50 million"),
    (lambda: Path("town/road.bin").unlink(), [], "road.bin: error: cannot open it"),
    (lambda: None, ["--refuges", 401], "401 refuges"),
    (lambda: None, ["--picture", "missing/a.svg"], "a.svg: error: cannot write it"),
])
def test_bad_input_leaves_the_old_output(spoil, options, message):
    shutil.copytree(TOWN, "town")
    spoil()
    Path("out").write_text("old")
    assert message in refused("gisini-gen", "-starttime", "3:00", "town", "-o", "out", *options)
    assert Path("out").read_text() == "old"
    assert sorted(os.listdir()) == ["out", "town"]


@pytest.mark.parametrize("options, message", [
    ([], "--starttime H:MM is required"),
    (["-starttime", "25:00"], "'25:00' is not a time of day"),
    (["-startime", "5:00"], "the nearest is --starttime"),
    (["-starttime", "5:00", "-objectve"], "no option '-objectve'"),
    (["-starttime", "5:00", "--seed", "-1"], "--seed: '-1'"),
    (["-starttime", "5:00", "--format", "gisini", "-o", "scenario.xml"], "does not fit a file named"),
])
def test_bad_command_lines(options, message):
    assert message in refused("gisini-gen", TOWN, *options, status=2)


def test_unknown_ids_can_be_skipped():
    text = census(100, "0:00-0:00 Building:99999:431 all 0-104 0.4", "0:00-0:00 Road:99998 all 0-104 1")
    assert Counter((p["rule"], p["place_id"]) for p in civilians(text, "--skip-unknown-ids"))["2", "431"] == 40


def test_a_missing_material_matters_only_while_its_rule_is_active():
    write_street("street")
    Path("street/mapdata.txt").write_text(census(5, "9:00-10:00 Building:RC all 0-104 1"))
    command = ["gisini-gen", "street", "--base", "base", "-starttime"]
    Path("base").write_text("Refuge=21")
    run(*command, "10:00")
    assert "mapdata.txt:2:12: error: the map has no RC building" in refused(*command, "9:00")


def test_picture_shows_everybody_in_the_street_and_each_rule_in_its_own_colour():
    rules = ["0:00-0:00 Building:431 all 0-104 0.2", "0:00-0:00 Road:60 all 0-104 0.1"]
    generate(census(400, *rules, indoors=75), "--picture", "town.svg")
    layers = [(path.get("class"), path.get("d").count("h0"), path.get("stroke"))
              for path in ElementTree.parse("town.svg").iterfind(".//*[@d]") if "h0" in path.get("d")]
    assert [layer[:2] for layer in layers] == [("in", 210), ("out", 70 + 40), ("rule", 80), ("rule", 40)]
    assert len({layer[2] for layer in layers}) == 4
    assert ">110 in the street<" in Path("town.svg").read_text()


def test_many_refuges_are_coloured_buildings_and_not_symbols():
    generate(census(0), "--refuges", 300, "--picture", "town.svg")
    [layer] = ElementTree.parse("town.svg").findall(".//*[@class='refuge']")
    assert layer.get("d").count("Z") == 300


@pytest.mark.parametrize("name, start", [("scenario.xml", "<?xml"), ("A.XML", "<?xml"), ("people.csv", "id,"),
                                         ("gisini.txt", "# Made")])
def test_the_name_of_the_output_chooses_its_format(name, start):
    generate(census(1), "-o", name)
    assert Path(name).read_text().startswith(start)


def test_counts_add_to_a_base():
    Path("base").write_text(generate(census(0), "--refuges", 300))
    made = generate(census(0), "--base", "base", "--refuges", 80, "--fire-brigades", 12)
    added = Counter(fixtures(made)) - Counter(fixtures(Path("base").read_text()))
    assert Counter(line.split("=")[0] for line in added.elements()) == {"Refuge": 80, "FireBrigade": 12}
    buildings = re.findall(r"^(?:Refuge|FirePoint|\w+(?:Station|Office|Center))=(\d+)", made, re.M)
    assert len(buildings) == len(set(buildings))
    assert shell(re.search(r"\$ (gisini-gen .*)", made)[1], stdin=census(0)).out == made


@pytest.mark.parametrize("content", [None, "431 # the gym\r\n323\r\n", "Name;ID\nGym;431\nSchool;323\n"])
def test_named_refuges_get_their_beds(content):
    Path("ids").write_text(content or "")
    made = generate(census(0), "--refuge-ids", "ids" if content else "431,323", "--beds", "10-20", "--format",
                    "scenario-xml")
    refuges = {entry.get(SCENARIO + "location"): int(entry.get(SCENARIO + "bedCapacity"))
               for entry in ElementTree.fromstring(made).iter(SCENARIO + "refuge")}
    assert set(refuges) == {"431", "323"} and all(10 <= beds <= 20 for beds in refuges.values())


def test_a_refuge_must_be_a_building():
    Path("ids").write_text("431\n60\n")
    message = refused("gisini-gen", "-starttime", "1:00", TOWN, "--refuge-ids", "ids")
    assert "ids:2: error: --refuge-ids needs buildings, but 60 is a road" in message


@pytest.mark.parametrize("name", ["Kobe", "Kobe_4", "Southampton"])
def test_real_maps_pass_the_independent_checker(name):
    town, checker = data(f"maps/{name}"), data("../tools/rcrmap.py")
    for options in ([], ["--format", "gisini-old"], ["--base", town / "gisini.txt"]):
        Path("gisini.txt").write_text(generate(census(3000), *options, town=town))
        assert run(sys.executable, checker, "check", town, "gisini.txt").out == "ok\n"
    assert fixtures(Path("gisini.txt").read_text()) == fixtures((town / "gisini.txt").read_text())


def test_the_proposals_worked_example():
    text = data("mapdata-example.txt").read_text() + "\ncivilian_num 100000"
    assert len(civilians(text, time="5:46")) == 10000
    noon = civilians(text)
    rest = [p["place"] for p in noon if not p["rule"]]
    assert len(noon) == 6900 and is_rounded(rest.count("building"), len(rest) * Fraction(619, 1000))


def test_a_modern_map_keeps_its_scenario_and_warns_of_redrawn_materials():
    shutil.copytree(data("maps/modern-test"), "test/map", copy_function=shutil.copyfile)
    Path("test/config").mkdir()
    Path("test/config/gis.cfg").write_text("gis.map.building-code-placement.random: true\n")
    result = run("gisini-gen", "-starttime", "3:00", "test/map", "--base", "test/map/scenario.xml", "--mapdata", "-",
                 stdin=census(40, "0:00-0:00 Building:WOOD all 0-104 0.5"))
    assert "gis.cfg:1: warning" in result.err and "gis.map.floor-placement.random" in result.err

    def others(root):
        return [(entry.tag, entry.attrib) for entry in root if entry.tag != SCENARIO + "civilian"]

    made = ElementTree.fromstring(result.out)
    assert others(made) == others(ElementTree.parse("test/map/scenario.xml").getroot())
    shapes = set(re.findall(r'<rcr:(?:building|road) gml:id="(\d+)"', Path("test/map/map.gml").read_text()))
    places = [entry.get(SCENARIO + "location") for entry in made.iter(SCENARIO + "civilian")]
    assert len(places) == 40 and set(places) <= shapes


def test_hourly_makefile_remakes_only_what_changed():
    shutil.copytree(TOWN, "town")

    def made(*words):
        command = ["make", "-f", SOURCE / "examples/hourly/Makefile", "MAP=town", *words]
        return run(*command).out.count("gisini-gen")

    assert (made(), made()) == (24, 0)
    Path("out/gisini-05.txt").unlink()
    assert (made(), made("FLAGS=--seed 2")) == (1, 24)


def test_gis_wrapper_regenerates_and_passes_the_rest_on():
    shutil.copytree(TOWN, "my town")
    Path("my town/gisini.txt").write_text("Refuge=431\n")
    Path("real").write_text('#!/bin/sh\nprintf "[%s]" "$@"\n')
    Path("real").chmod(0o755)
    command = [SOURCE / "examples/gis", "-port", "1", "-starttime", "5:46", "-mapdir", "my town"]
    assert run(*command, env={"REAL_GIS": "./real"}).out == "[-port][1][-mapdir][my town]"
    scenario = Path("my town/gisini.txt").read_text()
    assert fixtures(scenario) == ["Refuge=431"] and "-starttime 5:46" in scenario


def test_a_density_over_mostly_empty_land_gets_a_warning():
    run("mapconv", data("osm/west-oakland.osm"), "town", "--to", "legacy")

    def remarks(mapdata, town="town"):
        return run("gisini-gen", "-starttime", "3:00", town, "--mapdata", "-", stdin=mapdata).err

    assert "map_dimension" in remarks("population_density 100")
    assert "map_dimension" not in remarks("population_density 100 map_dimension 0.2")
    assert "map_dimension" not in remarks("population_density 100", TOWN)
