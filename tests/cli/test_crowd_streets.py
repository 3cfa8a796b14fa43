"""The crowd model of a town follows the map's street graph, the damage and the shelters."""

import json
import random
from pathlib import Path

import pytest
from harness import data, refused, rows, run
from rescue import TOWN, census, load, write_street
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

ADULT = "# person gender:1 age:20\nCivilian={}\n"


def evacuate(town, scenario, *options, more=()):
    """The report, with the same town options for layoutgen and crowdsim."""
    Path("gisini.txt").write_text(scenario)
    town_options = ["--map", town, "--gisini", "gisini.txt", *options]
    run("layoutgen", *town_options, "-o", "streets.json")
    run("pathfield", "streets.json", "-o", "streets.field")
    return json.loads(run("crowdsim", "streets.field", *town_options, "--reaction", 0, "--stairs", 0, *more).out)


def floor_in_metres():
    layout = json.loads(Path("streets.json").read_text())
    west, across, _, north, _, down = layout["geotransform"]
    contour, *holes = (Polygon([(west + x * across, north + y * down) for x, y in ring])
                       for ring in [layout["contour"], *layout.get("holes", [])])
    return contour.difference(unary_union(holes))


def convert(streets, houses):
    """A map of (tags, points) and of the corners of houses 10 m square. It gives the houses' IDs from west to east."""
    def feature(tags, kind, points):
        moved = [[385000 + x, 6672000 + y] for x, y in points]
        geometry = {"type": kind, "coordinates": [moved] if kind == "Polygon" else moved}
        return {"type": "Feature", "properties": tags, "geometry": geometry}

    features = [feature({"highway": "residential", **tags}, "LineString", points) for tags, points in streets]
    features += [feature({"building": "yes"}, "Polygon", [(x, y), (x + 10, y), (x + 10, y + 10), (x, y + 10), (x, y)])
                 for x, y in houses]
    crs = {"type": "name", "properties": {"name": "EPSG:32635"}}
    Path("town.geojson").write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}))
    run("mapconv", "town.geojson", "town", "--to", "legacy")
    buildings = load("town")[2]
    return sorted(buildings, key=lambda ident: buildings[ident]["outline"][0][0])


def test_nobody_walks_where_walking_is_forbidden():
    home, refuge = convert([({}, [(0, 0), (0, 100), (100, 100), (100, 0)]), ({"foot": "no"}, [(0, 0), (100, 0)])],
                           [(-16, 5), (106, 5)])
    assert evacuate("town", f"Refuge={refuge}\n" + ADULT.format(home))["end_time"] > 250 / 1.85


def test_a_bridge_that_the_floor_joins_to_the_road_below_is_named():
    streets = [({"name": "Low Road"}, [(0, 0), (200, 0), (200, 100), (100, 100), (100, 30)]),
               ({"bridge": "yes", "layer": "1", "name": "High Bridge"}, [(100, 30), (100, -30)]),
               ({}, [(100, -30), (100, -60)])]
    _, refuge = convert(streets, [(0, 6), (106, -60)])
    warning = run("layoutgen", "--map", "town", "--gisini", "-", stdin=f"Refuge={refuge}").err
    assert "1 place" in warning and warning.index("High Bridge") < warning.index("Low Road")


@pytest.mark.parametrize("offset, is_joined", [(7, True), (15, False)])
def test_a_pavement_and_its_carriageway_are_one_floor(offset, is_joined):
    footway = {"highway": "footway", "width": "2"}, [(0, 0), (0, offset), (100, offset), (100, 0)]
    home, refuge = convert([({"width": "6"}, [(0, 0), (100, 0)]), footway], [(10, -16), (80, -16)])
    evacuate("town", f"Refuge={refuge}\n" + ADULT.format(home))
    assert floor_in_metres().contains(Point(385050, 6672005)) == is_joined


@pytest.mark.parametrize("saved", [None, "11\n", "\ufeff11,\r\n", "name;id\nHigh Street;11\n"])
def test_blocked_roads_come_from_a_list_or_a_file(saved):
    write_street("street")
    Path("closed.csv").write_text(saved or "")
    people = "Refuge=22\n" + ADULT.format(21) + ADULT.format("12,9000")
    figures = evacuate("street", people, "--blocked", "closed.csv" if saved else 11)["evacuation"]
    assert (figures["safe"], figures["cut_off"]) == (1, 1)
    Path("closed.csv").write_text("11\n21\n")
    message = refused("layoutgen", "--map", "street", "--gisini", "gisini.txt", "--blocked", "closed.csv")
    assert "closed.csv:2" in message


def test_damage_narrows_roads_and_stops_people():
    write_street("street")
    Path("damage.csv").write_text("replication,kind,id,state,width\n1,road,11,narrowed,1.5\n1,person,1,dead,\n"
                                  "1,person,2,slight,\n2,road,12,blocked,\n")
    report = evacuate("street", "Refuge=22\n" + ADULT.format(21) * 3, "--damage", "damage.csv")
    assert (report["evacuation"]["safe"], report["evacuation"]["cannot_walk"], report["stranded"]) == (2, 1, [])
    assert floor_in_metres().area == pytest.approx(50 * 1.5 + 50 * 4, abs=2.5)
    evacuate("street", "Refuge=22\n" + ADULT.format(21) * 3)
    assert "road 11 is whole in it, but narrowed to 1.50 m" in refused(
        "crowdsim", "streets.field", "--map", "street", "--gisini", "gisini.txt", "--damage", "damage.csv")


def test_a_full_shelter_sends_people_on_until_all_are_full():
    write_street("street")
    Path("shelters.csv").write_text("id,x,y,name,capacity\n21,,,School,4\n,60,20,Park,3\n22,,,Hall,2\n")
    people = ADULT.format(21) + ADULT.format("11,10000") * 9
    figures = evacuate("street", people, "--shelters", "shelters.csv")["evacuation"]
    assert {entry["name"]: entry["people"] for entry in figures["by_refuge"]} == dict(School=4, Park=3, Hall=2)
    assert [figures[key] for key in ("safe_at_start", "safe", "turned_away", "no_room")] == [1, 9, 6, 1]


def test_a_child_is_carried_and_arrives_with_its_adult():
    write_street("street", length=20)
    evacuate("street", "Refuge=22\n" + ADULT.format(21) + "# person gender:2 age:1\nCivilian=21\n")
    town = ["--map", "street", "--gisini", "gisini.txt"]
    times = rows(run("crowdsim", "streets.field", *town, "--format", "arrivals").out)
    assert times[0]["time"] == times[1]["time"] != ""


@pytest.mark.parametrize("seed", [1, 2])
def test_exactly_those_are_cut_off_whom_the_roads_do_not_join_to_a_refuge(seed):
    _, roads, buildings = load(TOWN)
    draw = random.Random(seed)
    blocked = set(draw.sample(sorted(roads), len(roads) // 6))
    refuges = draw.sample(sorted(buildings), 12)
    reached = {node for refuge in refuges for node in buildings[refuge]["entrances"]}
    ways = [{road["head"], road["tail"]} for ident, road in roads.items() if ident not in blocked]
    while further := [way for way in ways if len(way & reached) == 1]:
        reached.update(*further)
    scenario = "".join(f"Refuge={ident}\n" for ident in refuges) + "".join(map(ADULT.format, buildings))
    figures = evacuate(TOWN, scenario, "--blocked", ",".join(map(str, blocked)))["evacuation"]
    expected = {ident for ident, building in buildings.items() if not reached & set(building["entrances"])}
    assert {place["place_id"] for place in figures["cut_off_places"]} == expected
    assert figures["safe"] == len(buildings) - len(expected) > len(refuges)


def test_a_short_blocked_road_of_kobe_cuts_people_off():
    town = data("maps/Kobe")
    scenario = run("gisini-gen", "-starttime", "12:00", town, "--mapdata", "-", stdin=census(3000, indoors=100)).out
    figures = evacuate(town, scenario, "--blocked", 4167, more=["--max-time", 1])["evacuation"]
    assert figures["cut_off"] > 0


def test_the_frames_of_a_town_count_everybody_from_the_start_to_the_end():
    write_street("street")
    Path("shelters.csv").write_text("id,capacity\n22,2\n")
    evacuate("street", ADULT.format(21) + ADULT.format("12,9000") * 3, "--shelters", "shelters.csv", "--blocked", 11)
    town = ["--map", "street", "--gisini", "gisini.txt", "--shelters", "shelters.csv", "--reaction", 10]
    _, *frames = map(json.loads, run("crowdsim", "streets.field", *town, "--format", "frames").out.splitlines())
    states = ["indoors", "walking", "safe", "cutOff", "noRoom"]
    assert [[frames[second][state] for state in states] for second in (0, 9, 15, -1)] == [
        [3, 0, 0, 1, 0], [3, 0, 0, 1, 0], [0, 3, 0, 1, 0], [0, 0, 2, 1, 1]]
    assert (frames[-1]["passengers"], frames[-1]["shelters"]) == ([], [{"people": 2}])
