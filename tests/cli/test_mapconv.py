import json
import re
import shutil
import socket
from pathlib import Path

import pytest
from harness import SOURCE, data, refused, rows, run
from map_checks import (
    EAST,
    NORTH,
    check_entrances,
    check_gml,
    check_kernel_rules,
    house,
    read_gml,
    read_legacy,
    street,
    write_geojson,
)
from osgeo import ogr
from rescue import TOWN
from shapely.geometry import LineString, Point, Polygon, box

BINS = ("node.bin", "road.bin", "building.bin")
LANE = (street((0, 0), (100, 0)), house(20, 10))
OSM = """<osm version="0.6">
<node id="-1" lat="60" lon="25"/><node id="-2" lat="60" lon="25.002"/>
<node id="-3" lat="60.0001" lon="25.001"/><node id="-4" lat="60.0001" lon="25.0012"/>
<node id="-5" lat="60.0002" lon="25.0012"/><node id="-6" lat="60.0002" lon="25.001"/>
<way id="1"><nd ref="-1"/><nd ref="-2"/><tag k="highway" v="service"/><tag k="width" v="20 ft"/></way>
<way id="2"><nd ref="-3"/><nd ref="-4"/><nd ref="-5"/><nd ref="-6"/><nd ref="-3"/>
<tag k="building" v="yes"/><tag k="building:levels" v="7"/><tag k="building:material" v="wood"/></way>
</osm>"""


def table(path):
    return rows(Path(path).read_text())


def info(path):
    return json.loads(run("mapconv", "--info", path).out)


def imported(*features, options=()):
    run("mapconv", write_geojson("place.geojson", *features), "town", "--to", "legacy", "--overwrite", *options)
    check_kernel_rules(*read_legacy("town"))
    return read_legacy("town")


def dropped(kind):
    return [row for row in table("town/report.csv") if (row["kind"], row["action"]) == (kind, "dropped")]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("name, outlines, share", [("helsinki-centre.osm.pbf", 494, 0.95), ("west-oakland.osm", 23, 1)])
def test_real_places_convert(name, outlines, share):
    run("mapconv", data(f"osm/{name}"), "town", "--to", "legacy")
    nodes, roads, buildings = read_legacy("town")
    check_kernel_rules(nodes, roads, buildings)
    check_entrances(nodes, roads, buildings, Path("town/report.csv").read_text().count("a passage through"))
    assert len(buildings) >= share * outlines
    assert len({row["source"] for row in table("town/report.csv") if row["kind"] == "building"}) >= outlines
    assert all(row["reason"] for row in dropped("building"))

    run("mapconv", data(f"osm/{name}"), "modern", "--to", "rcr-gml", "--threads", 1)
    shapes = read_gml("modern")
    check_gml(shapes)
    assert {id_ for id_, shape in shapes.items() if shape.kind == "building"} == set(buildings)
    assert Path("modern/report.csv").read_bytes() == Path("town/report.csv").read_bytes()
    assert info("modern")["problems"] == []


@pytest.mark.parametrize("name", ["Kobe", "Kobe_4", "Southampton"])
def test_legacy_maps_keep_their_ids_and_people_in_gml(name):
    old = data(f"maps/{name}")
    run("mapconv", old, "new", "--to", "rcr-gml", "--gisini", old / "gisini.txt")
    nodes, roads, buildings = read_legacy(old)
    shapes = read_gml("new")
    check_gml(shapes)
    assert info("new")["problems"] == []
    assert {id_ for id_, shape in shapes.items() if shape.kind == "building"} == set(buildings)
    assert sum(shapes[id_].polygon.area for id_ in buildings) > 0.97 * sum(b.shape.area for b in buildings.values())
    assert len(set(roads) & set(shapes)) > 0.9 * len(roads)

    new_ids = {int(row["old_id"]): int(row["new_id"]) for row in table("new/id-map.csv")}
    assert set(new_ids) == {*nodes, *roads, *buildings}
    for id_, node in nodes.items():
        assert shapes[new_ids[id_]].kind == "road" and shapes[new_ids[id_]].polygon.distance(Point(node.at)) < 10
    before = re.findall(r"^Civilian *= *(\d+)", (old / "gisini.txt").read_text(), re.M)
    after = re.findall(r'civilian [^>]*location="(\d+)"', Path("new/scenario.xml").read_text())
    assert [new_ids[int(id_)] for id_ in before] == list(map(int, after))


@pytest.mark.parametrize("driver, path", [("GPKG", "map.gpkg"), ("Shapefile", "layers"), ("GeoJSON", "layers")])
@pytest.mark.parametrize("name", ["Kobe", "Kobe_4", "Southampton"])
def test_round_trip_keeps_every_byte(name, driver, path):
    old = data(f"maps/{name}")
    crs = ["--crs", "EPSG:30165"] if name == "Kobe" and driver != "GeoJSON" else []
    run("mapconv", old, path, "--to", driver, *crs)
    run("mapconv", path, "back", "--to", "legacy")
    assert all((old / name).read_bytes() == Path("back", name).read_bytes() for name in BINS)


def test_kobe_lies_in_kobe():
    kobe = data("maps/Kobe")
    run("mapconv", kobe, "layers", "--to", "GeoJSON", "--crs", "EPSG:30165", "--gisini", kobe / "gisini.txt")
    points = [f["geometry"]["coordinates"] for f in json.loads(Path("layers/nodes.geojson").read_text())["features"]]
    assert [round(min(axis), 3) for axis in zip(*points)] == [135.147, 34.653]
    people = json.loads(Path("layers/people.geojson").read_text())["features"]
    kinds = [person["properties"]["kind"] for person in people]
    assert kinds.count("civilian") == (kobe / "gisini.txt").read_text().count("Civilian=")


@pytest.mark.parametrize("driver", "GPKG GeoJSON Shapefile FlatGeobuf GeoJSONSeq KML GML SQLite CSV".split())
def test_every_driver_writes_the_same_bytes_twice(driver):
    name = "out." + driver.lower()
    for folder in ("first", "second"):
        Path(folder).mkdir()
        run("mapconv", TOWN, f"{folder}/{name}", "--to", driver, "--crs", "EPSG:32631")
    first, second = Path("first", name), Path("second", name)
    if first.is_dir():
        assert contents(first) == contents(second)
        first = next(path for path in first.glob("buildings.*") if path.suffix not in (".cpg", ".dbf", ".prj", ".shx"))
    else:
        assert first.read_bytes() == second.read_bytes()
    source = ogr.Open(str(first))
    assert source.GetLayer(0).GetFeatureCount() == len(read_legacy(TOWN)[2])


def test_edits_in_a_gis_come_back():
    run("mapconv", TOWN, "town.gpkg", "--to", "GPKG")
    first, second = list(read_legacy(TOWN)[2])[:2]
    source = ogr.Open("town.gpkg", update=True)
    source.ExecuteSQL(f"DELETE FROM buildings WHERE id = {first}")
    source.ExecuteSQL(f"UPDATE buildings SET floors = 40, material = 'steel' WHERE id = {second}")
    del source
    run("mapconv", "town.gpkg", "back", "--to", "legacy")
    nodes, roads, buildings = read_legacy("back")
    check_kernel_rules(nodes, roads, buildings)
    assert first not in buildings and (buildings[second].floors, buildings[second].material) == (40, 1)


def test_the_first_exported_sample_still_reads():
    run("mapconv", SOURCE / "tests/samples/map-layers-1", "back", "--to", "legacy")
    nodes, _, buildings = read_legacy("back")
    assert {(1, 1), (101, 1)} < {node.at for node in nodes.values()}
    assert [b.shape.bounds for b in buildings.values()] == [(21, 11, 31, 21)]


@pytest.mark.parametrize("number", ["5.5", str(2 ** 32 + 5), "true"])
def test_a_damaged_header_of_an_export_is_not_cut_to_fit(number):
    notes = shutil.copytree(SOURCE / "tests/samples/town-layers", Path("layers")) / "mapconv.json"
    notes.write_text(notes.read_text().replace(" 5,", f" {number},", 1))
    assert "mapconv.json:8: error: the map's headers are damaged" in refused("mapconv", "--info", "layers")


def test_gml_goes_back_to_legacy():
    run("mapconv", TOWN, "new", "--to", "rcr-gml")
    run("mapconv", "new", "old", "--to", "legacy")
    nodes, roads, buildings = read_legacy("old")
    check_kernel_rules(nodes, roads, buildings)
    assert set(read_gml("new")) <= {*roads, *buildings}


@pytest.mark.parametrize(
    "tags, meets", [({}, True), ({"bridge": "yes"}, False), ({"tunnel": "T"}, False), ({"layer": 1}, False)]
)
def test_roads_meet_where_they_cross_but_not_at_bridges(tags, meets):
    nodes, _, _ = imported(*LANE, street((70, -20), (70, 20), **tags))
    assert (max(len(node.edges) for node in nodes.values()) == 4) == meets
    assert len(dropped("road")) == (0 if meets else 1)


def test_a_bridge_joins_at_its_ends_and_a_loose_end_is_drawn_in():
    imported(*LANE, street((60, 0), (60, 30), bridge="yes"), street((80, 0.3), (80, 30)), street((90, 2), (90, 30)))
    assert [row["source"] for row in dropped("road")] == ["place/4"]


def test_tags_and_defaults():
    _, roads, buildings = imported(
        street((0, 0), (100, 0), highway="service", width="7,5 m"),
        street((100, 0), (200, 0), highway="service", lanes=4),
        street((200, 0), (300, 0), highway="primary"),
        street((300, 0), (400, 0), barrier="fence"),
        house(0, 10, levels="5", material="Steel"),
        house(20, 10, height="12 m"),
        house(40, 10, levels="many"),
    )
    assert {road.width for road in roads.values()} == {7.5, 13, 10, 2}
    assert [(b.floors, b.material) for b in buildings.values()] == [(5, 1), (4, 2), (2, 0)]
    assert [row["source"] for row in dropped("road")] == ["place/3"]
    assert "2 in place of 'many'" in Path("town/report.csv").read_text()


def test_named_fields_and_a_second_file():
    write_geojson("ways.geojson", street((0, 0), (100, 0), leveys=9))
    options = "--roads ways.geojson --width-field leveys --floors-field KERROS --default-material rc".split()
    _, roads, buildings = imported(house(20, 10, kerros=1), options=options)
    assert 9 in {road.width for road in roads.values()}
    assert [(b.floors, b.material) for b in buildings.values()] == [(1, 2)]
    assert "'kerros'" in refused("mapconv", "place.geojson", "x", "--to", "legacy", "--floors-field", "storeys")


def test_outlines_are_repaired_or_dropped_with_a_reason():
    bow_tie = Polygon([(40, 10), (50, 20), (50, 10), (40, 20)])
    court = box(60, 10, 90, 40).difference(box(70, 20, 80, 30))
    block = [house(-40 + 10 * i, 10 + 10 * j) for i in range(3) for j in range(3)]
    ring_road = street((0, 0), (-50, 0), (-50, 50), (0, 50), (0, 0))
    oddities = [house(20, 10), (bow_tie, {}), (court, {}), house(62, 12, 5, 5), house(0, 900)]
    town = imported(*LANE, *oddities, *block, ring_road)
    check_entrances(*town, passages=1)
    assert sorted(b.area / b.floors for b in town[2].values()) == [25, *[100] * 11, 800]
    reasons = {row["source"]: row["reason"] for row in dropped("building")}
    assert sorted(reasons) == ["place/2", "place/5"]
    assert "within" in reasons["place/5"]


def test_awkward_buildings_get_doors_in_gml():
    horseshoe = box(0, 10, 30, 40).difference(box(4, 14, 26, 41))
    imported(LANE[0], (horseshoe, {}), (Point(45, 15).buffer(4), {}), house(60, -8, 12, 16), house(80, 5, 15, 0.3))
    run("mapconv", "town", "new", "--to", "rcr-gml")
    check_gml(read_gml("new"))
    assert (info("new")["buildings"], info("new")["problems"]) == (4, [])


def test_bbox_cuts_roads_and_picks_buildings():
    bbox = f"{EAST + 10},{NORTH - 5},{EAST + 50},{NORTH + 50}"
    nodes, roads, buildings = imported(*LANE, house(70, 10), options=["--bbox", bbox])
    streets = [LineString([nodes[end].at for end in road.ends]) for road in roads.values() if road.width == 6]
    assert len(buildings) == 1 and sum(line.length for line in streets) == pytest.approx(40)
    assert "within --bbox" in refused("mapconv", "place.geojson", "x", "--to", "legacy", "--bbox", "1,2,3,4")


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857", "EPSG:2263"])
def test_any_crs_becomes_true_metres(crs):
    write_geojson("utm.geojson", *LANE, crs="EPSG::32618")
    run("ogr2ogr", "-t_srs", crs, "place.gpkg", "utm.geojson")
    run("mapconv", "place.gpkg", "town", "--to", "legacy")
    assert json.loads(Path("town/crs.json").read_text())["crs"] == "EPSG:32618"
    assert [b.area for b in read_legacy("town")[2].values()] == [pytest.approx(2 * 100, abs=0.1)]


def test_osm_as_an_editor_saves_it_through_a_pipe():
    run("mapconv", "-", "town", "--to", "legacy", stdin="\ufeff" + OSM.replace("\n", "\r\n"))
    _, roads, buildings = read_legacy("town")
    assert {road.width for road in roads.values()} == {6.096, 2}
    assert [(b.floors, b.material) for b in buildings.values()] == [(7, 0)]


@pytest.mark.parametrize(
    "features, crs, words",
    [
        (LANE[:1], "EPSG::32635", "no buildings"),
        (LANE[1:], "EPSG::32635", "no roads"),
        (LANE, None, "--crs"),
        ((street((0, 0), (0, -3e6)), LANE[1]), "EPSG::32635", "32-bit millimetres"),
    ],
)
def test_unusable_sources_are_refused_with_advice(features, crs, words):
    message = refused("mapconv", write_geojson("place.geojson", *features, crs=crs), "a/b", "--to", "legacy")
    assert words in message and "note:" in message and not Path("a").exists()


def test_crs_names_that_of_a_source_without_one():
    run("mapconv", write_geojson("place.geojson", *LANE, crs=None), "town", "--to", "legacy", "--crs", "EPSG:32635")
    assert json.loads(Path("town/crs.json").read_text())["origin"] == [EAST - 1, NORTH - 1]


@pytest.mark.parametrize(
    "text, words",
    [
        ('<!DOCTYPE osm [<!ENTITY a "b">]>' + OSM, "entities"),
        (OSM.replace("</osm>", "<a>" * 500 + "</a>" * 500 + "</osm>"), "nested"),
        (OSM[:400], "not valid XML"),
        ("", "empty"),
        ("a,b\n1,2\n", "not a GIS file"),
    ],
)
def test_bad_files_are_refused(text, words):
    Path("place.osm").write_text(text)
    assert words in refused("mapconv", "place.osm", "town", "--to", "legacy")


def test_a_truncated_pbf_is_refused():
    whole = data("osm/helsinki-centre.osm.pbf").read_bytes()
    Path("cut.osm.pbf").write_bytes(whole[:-5000])
    assert "damaged" in refused("mapconv", "cut.osm.pbf", "town", "--to", "legacy")


def test_no_input_opens_a_connection():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/x"
        linked = json.loads(Path(write_geojson("place.geojson", *LANE)).read_text())
        linked["crs"] = {"type": "link", "properties": {"href": url, "type": "proj4"}}
        files = {
            "linked.geojson": json.dumps(linked),
            "named.geojson": json.dumps(linked | {"crs": {"type": "name", "properties": {"name": url}}}),
            "layer.vrt": f"<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>/vsicurl/{url}.shp</SrcDataSource>"
            "</OGRVRTLayer></OGRVRTDataSource>",
            "service.xml": f"<OGRWFSDataSource><URL>{url}</URL></OGRWFSDataSource>",
            "schema.gml": '<wfs:FeatureCollection xmlns:wfs="http://www.opengis.net/wfs" '
            'xmlns:gml="http://www.opengis.net/gml" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
            f'xsi:schemaLocation="urn:a {url}?SERVICE=WFS&amp;REQUEST=DescribeFeatureType&amp;TYPENAME=a"/>',
            "entity.osm": f'<!DOCTYPE osm SYSTEM "{url}">{OSM}',
        }
        for name, text in files.items():
            Path(name).write_text(text)
        for source in [*files, url, f"/vsicurl/{url}.gpkg", f"WFS:{url}"]:
            refused("mapconv", source, "town", "--to", "legacy", timeout=60)
        refused("mapconv", "place.geojson", "town", "--to", "legacy", "--crs", url, timeout=60)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert {path.name for path in Path().iterdir()} == {*files, "place.geojson"}


def test_a_map_is_replaced_whole_or_not_at_all():
    imported(*LANE)
    Path("town/mapdata.txt").write_text("mine")
    before = contents("town")
    Path("gisini.txt").write_text("Civilian=987654\n")
    assert "--overwrite" in refused("mapconv", TOWN, "town", "--to", "legacy")
    assert "gisini.txt:1" in refused("mapconv", TOWN, "town", "--to", "legacy", "--overwrite", "--gisini", "gisini.txt")
    assert contents("town") == before
    run("mapconv", TOWN, "town", "--to", "legacy", "--overwrite")
    assert contents("town")["mapdata.txt"] == b"mine"
    assert contents("town")["road.bin"] == (TOWN / "road.bin").read_bytes()


def test_info_lists_what_a_simulator_would_refuse():
    nodes, roads, buildings = imported(*LANE)
    assert [info("town")[key] for key in ("nodes", "roads", "buildings", "problems")] == [len(nodes), len(roads), 1, []]
    run("mapconv", "town", "new", "--to", "rcr-gml")
    gml = Path("new/map.gml")
    gml.write_text(re.sub(r' rcr:neighbour="\d+"', "", gml.read_text(), count=1))
    assert any("does not name it" in problem for problem in info("new")["problems"])
    assert any("cannot be reached" in problem for problem in info("new")["problems"])

    one_way = bytearray(Path("town/road.bin").read_bytes())
    one_way[16 + 4 * 14] = 0
    Path("town/road.bin").write_bytes(one_way)
    assert len(info("town")["problems"]) == 1


@pytest.mark.parametrize(
    "arguments",
    ["out", "--to legacy", "out --to PostgreSQL", "out --to GPKG --bbox 1,2,3,4", "--info --to legacy"],
)
def test_bad_command_lines(arguments):
    assert refused("mapconv", TOWN, *arguments.split(), status=2)


def test_a_grid_that_stretches_the_place_is_refused():
    Path("place.osm").write_text(OSM)
    # Mercator's scale is 1 / cos(latitude), which is 2 at 60 degrees.
    assert "100% out" in refused("mapconv", "place.osm", "town", "--to", "legacy", "--crs", "EPSG:3857")
    run("mapconv", "place.osm", "town", "--to", "legacy", "--crs", "EPSG:3067")


@pytest.mark.parametrize("buildings, roads", [("buildings", "streets"), ("houses", "roads")])
def test_layers_do_not_replace_the_files_that_they_come_from(buildings, roads):
    sources = [Path(f"{buildings}.geojson"), Path(f"{roads}.geojson")]
    write_geojson(str(sources[0]), house(20, 10))
    write_geojson(str(sources[1]), street((0, 0), (100, 0)))
    before = [source.read_bytes() for source in sources]
    assert "the input too" in refused("mapconv", sources[0], ".", "--roads", sources[1], "--to", "GeoJSON")
    assert [source.read_bytes() for source in sources] == before
