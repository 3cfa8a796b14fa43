"""gisini-gen for today's server: --like, its defaults, and how hard a scenario is."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest
from harness import SOURCE, data, refused, rows, run, shell
from map_checks import reached
from rescue import TOWN, census

SPACE = "{urn:roborescue:map:scenario}"
EXAMPLE = SOURCE / "examples/competition"
RESCUERS = ("firebrigade", "policeforce", "ambulanceteam")


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("competition") / "game"
    run("mapconv", TOWN, folder, "--server-config", EXAMPLE / "config")
    for name in ("buildings.csv", "roads.csv"):
        (folder / "map" / name).unlink(missing_ok=True)
    return folder


@pytest.fixture
def game(in_scratch_folder, converted):
    shutil.copytree(converted, "game")
    return Path("game/map")


def entries(xml):
    return [(entry.tag.removeprefix(SPACE), entry.get(SPACE + "location"), entry.get(SPACE + "bedCapacity"))
            for entry in ElementTree.fromstring(xml)]


def kinds(xml):
    return Counter(kind for kind, *_ in entries(xml))


def shapes(folder, kind):
    """The text of each building or road of a map.gml, by its ID."""
    return dict(re.findall(rf'<rcr:{kind} gml:id="(\d+)"(.*?)</rcr:{kind}>', (folder / "map.gml").read_text(), re.S))


def write_scenario(*lines):
    Path("like.xml").write_text(f'<s:scenario xmlns:s="{SPACE[1:-1]}">{"".join(lines)}</s:scenario>')


def difficulty(folder, *options):
    result = json.loads(run("gisini-gen", folder, "--format", "summary", *options).out)
    jsonschema.validate(result, json.loads((SOURCE / "formats/schemas/gisini-summary.schema.json").read_text()))
    return result["difficulty"]


def test_a_modern_map_gets_scenario_xml_with_beds_and_no_fires(game):
    made = run("gisini-gen", "-starttime", "5:46", game, "--mapdata", "-", stdin=census(50)).out
    assert kinds(made)["civilian"] == 50 and "fire" not in kinds(made)
    assert {beds for kind, _, beds in entries(made) if kind == "refuge"} == {"50"}
    assert kinds(run("gisini-gen", "game", "--civilians", 1, "--fires", 2).out)["fire"] == 2


def test_hydrants_and_gas_stations_have_places_of_their_own(game):
    made = run("gisini-gen", game, "--civilians", "5-9", "--hydrants", 200, "--gas-stations", 390, "--refuges", 7).out
    hydrants = {place for kind, place, _ in entries(made) if kind == "hydrant"}
    housed = {place for kind, place, _ in entries(made) if kind not in (*RESCUERS, "civilian", "hydrant")}
    assert len(hydrants) == 200 and hydrants <= set(shapes(game, "road")) and housed == set(shapes(game, "building"))
    assert 5 <= kinds(made)["civilian"] <= 9
    assert shell(re.search(r"\$ (gisini-gen .*) -->", made)[1]).out == made
    assert "99999 hydrants each need a road" in refused("gisini-gen", game, "--civilians", 1, "--hydrants", 99999)


def test_civilians_is_the_number_placed_at_any_hour():
    made = run("gisini-gen", "-starttime", "12:00", TOWN, "--civilians", 123).out
    assert made.count("Civilian=") == 123 and "civilian_reduction_ratio 1\n" in made
    assert "--starttime H:MM is required" in refused("gisini-gen", TOWN, "--civilians", 123, status=2)


@pytest.mark.parametrize("stranger, indoors", [("", [3, 0, 2]), ('<s:civilian s:location="999999"/>', [0, 0, 0])])
def test_like_takes_the_counts_and_on_its_own_map_the_share_indoors(game, stranger, indoors):
    road = next(iter(shapes(game, "road")))
    write_scenario(stranger, *[f'<s:{kind} s:location="{place}"/>' * count for kind, place, count in [
        ("firebrigade", 431, 3), ("firebrigade", road, 1), ("policeforce", road, 5), ("ambulanceteam", 431, 2),
        ("civilian", 431, 17), ("hydrant", road, 2), ("gasstation", 334, 1), ("fire", 334, 1)]],
        '<s:refuge s:location="431" s:bedCapacity="7"/><s:refuge s:location="323" s:bedCapacity="9"/>',
        '<s:aftershock s:time="50" s:intensity="0.5"/>')
    made = run("gisini-gen", game, "--like", "like.xml").out
    assert kinds(made) == kinds(Path("like.xml").read_text())
    assert [beds for kind, _, beds in entries(made) if kind == "refuge"] == ["7", "9"]
    inside = Counter(kind for kind, place, _ in entries(made) if place in shapes(game, "building"))
    assert [inside[kind] for kind in RESCUERS] == indoors
    changed = kinds(run("gisini-gen", game, "--like", "like.xml", "--civilians", 4, "--fires", 0).out)
    assert (changed["civilian"], changed["fire"], changed["policeforce"]) == (4, 0, 5)


def test_like_takes_a_gisini_and_refuses_what_is_no_scenario(game):
    Path("old.txt").write_text("Refuge=99998\nFireBrigade=99999,40\nCivilian=7\nCivilian=7\n")
    assert kinds(run("gisini-gen", game, "--like", "old.txt").out) == {"refuge": 1, "firebrigade": 1, "civilian": 2}
    write_scenario('<s:refuge s:location="431" s:bedCapacity="many"/>')
    assert "like.xml: error: refuge 431 has the bedCapacity 'many'" in refused("gisini-gen", game, "--like", "like.xml")
    write_scenario()
    assert "no entries" in refused("gisini-gen", game, "--like", "like.xml")
    assert "--like does not go" in refused("gisini-gen", game, "--like", "old.txt", "--base", "old.txt", status=2)


def assert_all_can_meet(folder, xml):
    areas = shapes(folder, "building") | shapes(folder, "road")
    neighbours = {place: re.findall(r'neighbour="(\d+)"', text) for place, text in areas.items()}
    places = {place for _, place, _ in entries(xml)}
    assert places <= set(reached(min(places), neighbours.get))


def test_nothing_starts_where_the_others_cannot_reach(game):
    text = (game / "map.gml").read_text()
    for place, shape in list(shapes(game, "road").items())[::25]:
        text = text.replace(shape, re.sub(r' rcr:neighbour="\d+"', "", shape)).replace(f' rcr:neighbour="{place}"', "")
    (game / "map.gml").write_text(text)
    assert_all_can_meet(game, run("gisini-gen", "-starttime", "3:00", game, "--mapdata", "-", "--refuges", 100,
                                  "--police-forces", 500, stdin=census(2000)).out)


def simulate_burials(config, codes, quakes=4000):
    """The server's draws, one by one: the mean number buried of people in buildings of these codes."""
    keys = dict(re.findall(r"^([\w.-]+) *[:=] *(\S+)", "".join(map(Path.read_text, config.glob("*.cfg"))), re.M))
    draw = np.random.default_rng(1)
    degrees = ["destroyed", "severe", "moderate", "slight"]
    buried = 0
    for material, count in zip(["wood", "steel", "concrete"], codes):
        shares = np.cumsum([float(keys[f"collapse.{material}.p-{degree}"]) for degree in degrees])
        degree = np.searchsorted(shares, draw.random(quakes * 100))
        mean, sd = (np.array([float(keys[f"collapse.{d}.{part}"]) for d in degrees] + [0]) for part in ("mean", "sd"))
        broken = np.clip(draw.normal(mean[degree], sd[degree]).astype(int), 0, 100)
        rates = [0] + [float(keys[f"misc.buriedness.{material}.{part}.rate"]) for part in ("partial", "half", "all")]
        buried += count * np.take(rates, np.searchsorted([0, 25, 50], broken)).mean()
    return buried


def test_difficulty_follows_the_config_and_spares_the_refuges(game):
    options = ["--civilians", 300, "--refuges", 60, "--beds", 2]
    made = entries(run("gisini-gen", game, *options).out)
    refuges = {place for kind, place, _ in made if kind == "refuge"}
    buildings = shapes(game, "building")
    codes = Counter(re.search(r'buildingcode="(\d)"', buildings[place])[1]
                    for kind, place, _ in made if kind == "civilian" and place not in refuges)
    result = difficulty(game, *options)
    assert result["buried"] == pytest.approx(simulate_burials(Path("game/config"), [codes[c] for c in "012"]), rel=0.01)
    assert result["buried_per_bed"] == pytest.approx(result["buried"] / 120)
    assert result["buried_per_rescuer"] == pytest.approx(result["buried"] / sum(k in RESCUERS for k, *_ in made))


def test_a_config_may_include_files_and_its_faults_are_named(game):
    before = difficulty(game, "--civilians", 50)
    misc = Path("game/config/misc.cfg")
    Path("game/config/more.cfg").write_text("!include misc.cfg\r\n" + misc.read_text().replace(": ", " = "))
    misc.write_text("!include more.cfg # all of it\n!include absent.cfg\n")
    assert difficulty(game, "--civilians", 50) == before
    command = ["gisini-gen", game, "--civilians", 1, "--format", "summary"]
    misc.write_text("!include more.cfg\nmisc.buriedness.wood.all.rate: most")
    assert "misc.cfg:2: error: misc.buriedness.wood.all.rate is 'most'" in refused(*command)
    misc.write_text("")
    assert "does not set misc.buriedness.wood.partial.value" in refused(*command)
    misc.unlink()
    assert difficulty(game, "--civilians", 1) is None


def test_sakae_is_like_the_official_scenario():
    folder = data("maps/Sakae/map")
    official = (folder / "scenario.xml").read_text()
    made = run("gisini-gen", folder, "--like", folder / "scenario.xml").out
    buildings = shapes(folder, "building")

    def described(xml):
        return Counter((kind, beds, kind in RESCUERS and place in buildings) for kind, place, beds in entries(xml))

    assert described(made) == described(official)
    assert_all_can_meet(folder, made)
    refuges = {place for kind, place, _ in entries(made) if kind == "refuge"}
    exposed = sum(kind == "civilian" and place not in refuges for kind, place, _ in entries(made))
    expected = simulate_burials(folder.parent / "config", np.array([0.75, 0.2, 0.05]) * exposed)
    assert difficulty(folder, "--like", folder / "scenario.xml")["buried"] == pytest.approx(expected, rel=0.01)


def test_the_makefile_makes_a_set_of_ten_and_its_table():
    def make(*words):
        return run("make", "-f", EXAMPLE / "Makefile", *words).out.count("--like")

    assert (make(), make()) == (20, 0)
    table = rows(Path("out/difficulty.csv").read_text())
    assert [row["seed"] for row in table] == [str(seed) for seed in range(1, 11)]
    assert len({path.read_text() for path in Path("out").glob("scenario-*.xml")}) == 10
    assert all(float(row["buried_per_bed"]) == pytest.approx(float(row["buried"]) / 150, abs=0.01) for row in table)
    assert make("SEEDS=1", "FLAGS=-starttime 12:00") == 2
