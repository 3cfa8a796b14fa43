"""What goes with a map: buildings.csv, roads.csv, the shaking, the scenario and the server's config."""

import json
import re
from pathlib import Path

import pytest
from harness import data, refused, run
from map_checks import house, read_gml, read_legacy, street, write_geojson
from osgeo import ogr
from osm import Extract, convert, corners, name, reasons, table

WOOD, STEEL, RC = range(3)


def by_source(path):
    return {row["source"]: row for row in table(path)}


def high_street():
    extract = Extract()
    extract.way([(0, 0), (500, 0)], highway="residential", name='=High, "Old" Street')
    return extract


def test_a_use_comes_from_tags_then_points_then_land():
    extract = high_street()
    extract.way(corners(-5, 5, 200, 50), landuse="residential")
    extract.way(corners(200, 5, 40, 50), landuse="industrial")
    extract.way(corners(250, 5, 40, 50), amenity="hospital")
    cases = [
        (0, {"building": "office"}, {"shop": "bakery"}, "work", None),
        (20, {"building": "commercial", "tourism": "hotel"}, {}, "hotel", None),
        (40, {"building": "yes", "amenity": "school"}, {}, "school", None),
        (60, {"building": "roof"}, {}, "none", None),
        (140, {"building": "yes", "amenity": "parking"}, {}, "none", None),
        (80, {"building": "yes"}, {"shop": "bakery"}, "shop", "use from the points of interest inside"),
        (100, {"building": "yes"}, {"amenity": "bench"}, "home", "use from the land use"),
        (120, {"building": "yes", "building__levels": 6}, {"amenity": "cafe"}, "home", "use from the land use"),
        (210, {"building": "yes"}, {}, "work", "use from the land use"),
        (260, {"building": "yes"}, {"amenity": "cafe"}, "hospital", "use from the land use"),
        (400, {"building": "yes"}, {}, "home", "use by default"),
    ]
    ways = [extract.way(corners(x, 10), **tags) for x, tags, *_ in cases]
    for x, _, inside, *_ in cases:
        extract.node((x + 5, 15), **inside)
    convert(extract)
    for way, (*_, use, guess) in zip(ways, cases):
        assert by_source("town/buildings.csv")[name(way)]["use"] == use
        assert [reason for reason in reasons(way, "guessed") if reason.startswith("use")] == [guess] * bool(guess)
    assert "guessed for 4 buildings: use from the land use" in run("mapconv", "--info", "place.osm").err


def test_a_named_field_gives_the_use():
    write_geojson("a.geojson", street((0, 0), (90, 0)), house(0, 9, kind="School"), house(20, 9, kind="koulu"))
    run("mapconv", "a.geojson", "town", "--to", "legacy", "--use-field", "kind")
    assert [row["use"] for row in table("town/buildings.csv")] == ["school", "home"]
    assert "home in place of 'koulu'" in Path("town/report.csv").read_text()
    assert "'kind'" in refused("mapconv", "--info", "a.geojson", "--use-field", "purpose")


def test_materials_fit_the_size_and_masonry_has_a_structure():
    extract = high_street()
    extract.way(corners(0, 10), building="house")
    extract.way(corners(20, 10, 90, 80), building="retail")
    extract.way(corners(120, 10, 50, 50), building="warehouse")
    extract.way(corners(200, 10), building="house", building__material="brick")
    extract.way(corners(220, 10), building="yes", building__material="stone", building__levels=5)
    assert [b.material for b in convert(extract)[2].values()] == [WOOD, RC, STEEL, RC, RC]
    assert [row["structure"] for row in table("town/buildings.csv")] == ["", "", "", "URML", "URMM"]


def test_care_homes_are_homes_and_outbuildings_are_not():
    extract = high_street()
    for i, kind in enumerate(["nursing_home", "assisted_living", "group_home", "food_bank"]):
        extract.way(corners(20 * i, 10), building="public", amenity="social_facility", social_facility=kind)
    for i, kind in enumerate(["outbuilding", "boathouse", "grandstand", "allotment_house"]):
        extract.way(corners(100 + 20 * i, 10), building=kind)
    convert(extract)
    assert [row["use"] for row in table("town/buildings.csv")] == ["home"] * 3 + ["work"] + ["none"] * 4


def test_unknown_floors_come_from_like_neighbours():
    extract = high_street()
    for i, floors in enumerate([5, 6, 9]):
        extract.way(corners(30 * i, -30, 20, 20), building="apartments", building__levels=floors)
    cases = [(0, 20, "apartments", 6), (30, 20, "yes", 6), (60, 20, "house", 2), (90, 6, "yes", 2),
             (120, 20, "warehouse", 2), (450, 20, "apartments", 4)]
    ways = [extract.way(corners(x, 10, size, size), building=kind) for x, size, kind, _ in cases]
    buildings = list(convert(extract)[2].values())[3:]
    assert [building.floors for building in buildings] == [floors for *_, floors in cases]
    assert [row["use"] for row in table("town/buildings.csv")][4:7] == ["home", "home", "none"]
    assert buildings[0].material == RC and "floors from like neighbours" in reasons(ways[0], "guessed")
    assert [building.floors for building in convert(extract, "--default-floors", 3)[2].values()][3:] == [3] * 6


def crossroads():
    extract = Extract()
    extract.way([(0, 0), (100, 0), (100, 100), (0, 100), (-50, 100), (-50, 50)], highway="residential", name="=Ring")
    extract.way([(0, 0), (0, 30), (0, 70), (0, 100)], highway="motorway", tunnel="yes")
    extract.way([(-50, 50), (100, 50)], highway="footway", bridge="yes")
    extract.way([(100, 0), (150, 0)], highway="cycleway", foot="no")
    extract.way(corners(20, 10), building="school", name="Koulu, Töölö")
    extract.way(corners(60, 10), building="house", building__material="brick")
    return extract


def kinds_of_road(folder):
    return {(row["name"], row["level"], row["walkable"]) for row in table(f"{folder}/roads.csv")}


def test_the_tables_go_through_every_conversion():
    _, roads, _ = convert(crossroads())
    kinds = {("'=Ring", "0", "yes"), ("", "-1", "no"), ("", "1", "yes"), ("", "0", "no"), ("", "0", "yes")}
    assert kinds_of_road("town") == kinds
    assert [int(row["id"]) for row in table("town/roads.csv")] == list(roads)
    for driver, path in (("GPKG", "town.gpkg"), ("Shapefile", "layers")):
        run("mapconv", "town", path, "--to", driver)
        run("mapconv", path, "back", "--to", "legacy", "--overwrite")
        assert all(table(f"back/{each}.csv") == table(f"town/{each}.csv") for each in ("buildings", "roads"))

    mine = Path("town/buildings.csv").read_text().replace("structure", "structure,note").replace("school", "hotel")
    Path("town/buildings.csv").write_text(mine)
    Path("town/galpolydata.dat").write_text("5,1\n7,4\n0,0\n9,0\n0,9\n0,0\n")
    run("mapconv", "town", "new", "--to", "rcr-gml")
    run("mapconv", "new", "old", "--to", "legacy")
    for folder, ids in (("new", read_gml("new")), ("old", read_legacy("old")[1])):
        assert Path(folder, "buildings.csv").read_text() == mine
        assert Path(folder, "galpolydata.dat").read_text().startswith("5,1")
        assert {int(row["id"]) for row in table(f"{folder}/roads.csv")} == set(ids) - {1, 2}
        assert kinds_of_road(folder) >= kinds - {("", "0", "yes")}
    run("mapconv", "town", "town", "--to", "rcr-gml", "--overwrite")
    assert {int(row["id"]) for row in table("town/roads.csv")} == {*roads, *read_gml("town")} - {1, 2}

    Path("old/buildings.csv").write_text(mine.replace("hotel", "inn"))
    assert "buildings.csv:2" in refused("mapconv", "old", "again", "--to", "rcr-gml")


@pytest.mark.parametrize("kind", ["legacy", "rcr-gml"])
def test_a_replaced_maps_tables_stay_only_for_the_same_places(kind):
    for seed, folder in enumerate(["first", "second"]):
        run("mapgen", "--buildings", 9, "--seed", seed, "-o", folder)
    run("mapconv", "first", "town", "--to", kind)
    for source, tables in (("first", {"buildings", "roads"}), ("second", set())):
        for path in Path(source).glob("*.csv"):
            path.unlink()
        run("mapconv", source, "town", "--to", kind, "--overwrite")
        assert {path.stem for path in Path("town").glob("*.csv")} - {"id-map"} == tables


def test_building_ids_depend_on_no_road():
    source = data("osm/helsinki-centre.osm.pbf")
    run("mapconv", source, "all", "--to", "legacy")
    run("mapconv", source, "few", "--to", "legacy", "--skip-roads", "footway,service,steps,pedestrian")
    first, second = ({row["id"]: row["source"] for row in table(f"{each}/buildings.csv")} for each in ("all", "few"))
    shared = first.keys() & second.keys()
    assert len(shared) > 400 and all(first[id_] == second[id_] for id_ in shared)


def test_a_legacy_map_has_shaking_files_and_keeps_the_users():
    convert(crossroads())
    assert [Path(f"town/{each}polydata.dat").read_text() for each in ("gal", "shindo")] == ["0,0\n"] * 2
    Path("town/galpolydata.dat").write_text("mine")
    convert(crossroads())
    assert Path("town/galpolydata.dat").read_text() == "mine"


def scenario(**places):
    entries = "".join(f'<s:{element} s:location="{place}"/>\n' for element, place in places.items())
    Path("scenario.xml").write_text(f'<s:scenario xmlns:s="urn:roborescue:map:scenario">\n{entries}</s:scenario>')
    return "scenario.xml"


def test_importance_hydrants_and_gas_stations_survive():
    convert(crossroads())
    Path("gisini.txt").write_text("ImportantBuilding 2=7\n")
    assert "left out" not in run("mapconv", "town", "new", "--to", "rcr-gml", "--gisini", "gisini.txt").err
    road = next(id_ for id_, shape in read_gml("new").items() if shape.kind == "road")
    run("mapconv", "new", "bare", "--to", "legacy")
    assert "ImportantBuilding 2=7" in Path("bare/gisini.txt").read_text()
    run("mapconv", "new", "old", "--to", "legacy", "--gisini", scenario(hydrant=road, gasstation=1))
    run("mapconv", "old", "newer", "--to", "rcr-gml", "--gisini", "old/gisini.txt")
    assert re.findall(r'importance="(\d+)"', Path("newer/map.gml").read_text()) == ["1", "7"]
    places = dict(re.findall(r'scenario:(\w+) scenario:location="(\d+)"', Path("newer/scenario.xml").read_text()))
    moved = {row["old_id"]: row["new_id"] for row in table("newer/id-map.csv")}
    assert places == {"hydrant": moved[str(road)], "gasstation": "1"}

    run("mapconv", "old", "old.gpkg", "--to", "GPKG", "--gisini", "old/gisini.txt")
    layers = ogr.Open("old.gpkg")
    assert [feature["id"] for feature in layers.GetLayer("roads") if feature["role"] == "hydrant"] == [road]
    assert [(f["role"], f["importance"]) for f in layers.GetLayer("buildings")] == [("gasstation", 1), ("important", 7)]

    for places, needs in (({"hydrant": 1}, "road"), ({"gasstation": road}, "building"), ({"hydrant": 99999}, "road")):
        message = refused("mapconv", "new", "x", "--to", "rcr-gml", "--gisini", scenario(**places))
        assert "scenario.xml:2" in message and f"needs a {needs}" in message


def test_the_servers_own_map_has_no_problem():
    info = json.loads(run("mapconv", "--info", data("maps/modern-test")).out)
    assert info["problems"] == [] and "line of sight" in info["warnings"][0]


def test_a_folder_for_the_server_keeps_floors_and_materials():
    convert(crossroads())
    Path("mine/comms").mkdir(parents=True)
    Path("mine/gis.cfg").write_text(
        "gis.map.dir : ../Kobe\r\ngis.map.floor-placement.random=true\r\n"
        "gis.map.floor-placement.random.floor-rate.1=2\r\ngis.map.building-code-placement.random = true"
    )
    Path("mine/kernel.cfg").write_text("!include gis.cfg\ngis.map.max-floor: 3\nkernel.timesteps: 7\n")
    Path("mine/comms/a.cfg").write_text("comms.channels.count: 2\n")
    Path("gisini.txt").write_text("Civilian=1\n")
    run("mapconv", "town", "game", "--server-config", "mine", "--gisini", "gisini.txt")
    assert all(Path("game/map", each).exists() for each in ("map.gml", "scenario.xml", "buildings.csv"))
    text = "".join(Path("game/config", each).read_text() for each in ("gis.cfg", "kernel.cfg", "comms/a.cfg"))
    values = dict(re.findall(r"^([\w.-]+) *[:=] *(.*)", text, re.M))
    assert values["gis.map.floor-placement.random"] == values["gis.map.building-code-placement.random"] == "false"
    assert int(values["gis.map.max-floor"]) >= 200 and Path(values["gis.map.dir"]).samefile("game/map")
    assert (values["kernel.timesteps"], values["comms.channels.count"]) == ("7", "2")

    assert "--overwrite" in refused("mapconv", "town", "game", "--server-config", "mine")
    assert "input" in refused("mapconv", "town", "game", "--server-config", "game/config", "--overwrite")
    assert "gis.cfg" in refused("mapconv", "town", "other", "--server-config", "town")
    assert "rcr-gml" in refused("mapconv", "town", "other", "--server-config", "mine", "--to", "legacy", status=2)
    assert not Path("other").exists()


@pytest.mark.parametrize("count, uses", [(1, {"home"}), (400, {"home", "work", "shop", "school", "hospital", "hotel"})])
def test_a_made_up_town_has_its_tables_too(count, uses):
    run("mapgen", "--buildings", count, "-o", "town")
    _, roads, buildings = read_legacy("town")
    assert [int(row["id"]) for row in table("town/roads.csv")] == list(roads)
    assert [int(row["id"]) for row in table("town/buildings.csv")] == list(buildings)
    assert {row["use"] for row in table("town/buildings.csv")} == uses
    assert Path("town/galpolydata.dat").read_text() == "0,0\n"
