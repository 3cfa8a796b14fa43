"""OpenStreetMap and GIS files as people get them: clipped, unsorted, edited, downloaded and packed."""

import bz2
import gzip
import json
import lzma
import math
import random
import zipfile
from pathlib import Path

import pytest
from harness import data, refused, run
from map_checks import house, read_legacy, street, write_geojson
from osgeo import gdal, ogr
from osm import Extract, as_json, as_xml, convert, corners, name, reasons, table, walks
from shapely.geometry import LineString, Point, Polygon


def lane():
    extract = Extract()
    extract.way([(0, 0), (100, 0), (200, 0)], highway="residential", name="Long Lane")
    extract.way(corners(10, 10), building="house")
    return extract


def village():
    extract = lane()
    extract.way([(100, 0), (100, 60)], highway="footway")
    halves = [[(40, 10), (70, 10), (70, 40)], [(40, 10), (40, 40), (70, 40)]]
    extract.multipolygon(halves, [corners(50, 20)], building="school")
    return extract


def files_of(source, stdin=b""):
    run("mapconv", source, "made", "--to", "legacy", "--overwrite", stdin=stdin)
    return {path.name: path.read_bytes() for path in Path("made").iterdir()}


def with_geometry(elements):
    """What Overpass's `out geom` lists: only tagged objects, each with its own positions."""
    places = {each["id"]: {"lat": each["lat"], "lon": each["lon"]} for each in elements if each["type"] == "node"}
    lines = {each["id"]: [places[id_] for id_ in each["nodes"]] for each in elements if each["type"] == "way"}
    ways = [each | {"geometry": lines[each["id"]]} for each in elements if each["type"] == "way" and each["tags"]]
    relations = [each for each in elements if each["type"] == "relation"]
    return ways + [r | {"members": [m | {"geometry": lines[m["ref"]]} for m in r["members"]]} for r in relations]


def test_every_form_of_one_extract_gives_one_map():
    elements = village().elements
    plain = as_xml(elements).encode()
    expected = files_of("-", plain)
    assert sorted(b.area / b.floors for b in read_legacy("made")[2].values()) == pytest.approx([100, 800], rel=0.005)
    skeletons = [each | {"tags": {}} for each in elements]
    older = [each | {"version": 1, "tags": {"building": "yes"}} for each in elements if each["type"] == "way"]
    forms = [
        as_xml(random.Random(1).sample(elements, len(elements))).encode(),
        as_xml(skeletons + elements + skeletons).encode(),
        as_xml(older + [each | {"version": 2} for each in elements]).encode(),
        as_xml(with_geometry(elements)).encode(),
        as_json(elements).encode(),
        as_json(with_geometry(elements)).encode(),
        gzip.compress(plain),
        bz2.compress(plain[:900]) + bz2.compress(plain[900:]),
        lzma.compress(plain),
    ]
    for number, form in enumerate(forms):
        Path("interpreter").write_bytes(form)
        assert files_of("interpreter") == expected, number


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda xml: xml.replace(b"</osm>", b"<remark> runtime error: Query timed out </remark></osm>"), "incomplete"),
        (lambda xml: xml.replace(b"<node ", b"<other ").replace(b"</node", b"</other"), "out geom"),
        (lambda xml: xml.replace(b'lat="0.01"', b'lat="95"', 1), "place.osm:3: error: lon is 3 and lat is 95"),
        (lambda xml: xml.replace(b"osm ", b"osmChange ").replace(b"/osm", b"/osmChange"), "apply-changes"),
        (lambda xml: gzip.compress(xml)[:-30], "cannot be unpacked"),
        (lambda xml: bz2.compress(xml)[:-30], "cannot be unpacked"),
    ],
)
def test_broken_downloads_are_refused_by_their_cause(change, words):
    Path("place.osm").write_bytes(change(as_xml(village().elements).encode()))
    assert words in refused("mapconv", "place.osm", "town", "--to", "legacy")


def test_a_zip_of_shapefiles_is_read_like_its_folder():
    Path("layers").mkdir()
    for layer, feature in {"buildings": house(20, 10, name="Tö"), "roads": street((0, 0), (90, 0), name="A")}.items():
        source = write_geojson("one.geojson", feature)
        gdal.VectorTranslate(f"layers/{layer}.shp", source, layerCreationOptions=["ENCODING=UTF-8"])
    with zipfile.ZipFile("layers.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in Path("layers").iterdir():
            archive.write(path, f"my town/{path.name}")
            archive.writestr(f"__MACOSX/my town/._{path.name}", "attributes")
    assert files_of("layers.zip") == files_of("layers")
    assert table("made/buildings.csv")[0]["name"] == "Tö"


def test_a_files_name_does_not_choose_its_features():
    river, park = street((50, -20), (50, 20), waterway="river"), house(60, 10, leisure="park")
    for path in ("export.geojson", "openstreetmap.geojson", "buildings.geojson"):
        write_geojson(path, street((0, 0), (100, 0), highway="service"), house(20, 10, building="yes"), river, park)
        info = json.loads(run("mapconv", "--info", path).out)
        assert (info["roads"], info["buildings"]) == (3, 1)


def test_a_way_is_cut_where_its_nodes_are_missing():
    extract = lane()
    loop = extract.way([(0, 0), (0, 100), (0, 900), (200, 900), (200, 100), (200, 0)], highway="primary")
    lost = extract.way(corners(300, 300), building="yes")
    extract.omit((0, 900), (200, 900), (300, 300), (310, 300))
    nodes, roads, _ = convert(extract)
    lengths = [math.dist(*(nodes[end].at for end in road.ends)) for road in roads.values() if road.width == 10]
    assert sum(lengths) == pytest.approx(100 + 100, abs=0.1)
    assert "cut" in reasons(loop, "repaired")[0] and "lacks" in reasons(lost, "dropped")[0]


def test_a_building_with_no_outline_gets_a_row():
    extract = lane()
    point = {"type": "node", "id": extract.node((50, 20), building="hut")}
    open_way = extract.way(corners(70, 10)[:-1], building="yes")
    site = extract.add("relation", {"type": "site", "building": "yes"}, members=[])
    door = {"type": "node", "id": extract.node((15, 10), building="entrance")}
    assert len(convert(extract)[2]) == 1
    assert all(reasons(each, "dropped") for each in (point, open_way, site)) and not reasons(door, "dropped")


def test_a_relation_needs_its_outer_ways_but_not_its_inner_ones():
    extract = lane()
    whole = extract.multipolygon([corners(40, 10, 30, 30)], [corners(50, 20)], building="yes")
    broken = extract.multipolygon([corners(80, 10, 30, 30)], [corners(90, 20)], building="yes")
    whole["members"][1]["ref"] = broken["members"][0]["ref"] = 9999
    assert len(convert(extract)[2]) == 2
    assert reasons(whole, "kept") and reasons(broken, "dropped")


@pytest.mark.parametrize("mark", [{"action": "delete"}, {"visible": "false"}])
def test_deleted_objects_are_left_out(mark):
    extract = lane()
    gone = [
        extract.way(corners(40, 10), building="yes"),
        extract.way([(100, 0), (100, 50)], highway="service"),
        extract.multipolygon([corners(60, 10)], building="yes"),
    ]
    for each in gone:
        each.update(mark)
    _, roads, buildings = convert(extract)
    assert len(buildings) == 1 and {road.width for road in roads.values()} == {6, 2}
    assert all(reasons(each, "dropped") == ["it is marked as deleted"] for each in gone)


@pytest.mark.parametrize(
    "tags",
    [{"location": "underground"}, {"layer": -1}, {"parking": "underground"}, {"building__levels": 0, "layer": -2}],
)
def test_a_car_park_under_a_house_is_left_out(tags):
    extract = lane()
    below = extract.way(corners(5, 5, 60, 40), building="parking", **tags)
    under_a_bridge = extract.way(corners(120, 10), building="house", layer=-1)
    assert [round(b.shape.area) for b in convert(extract)[2].values()] == [100, 100]
    assert reasons(below, "dropped") == ["it is underground"] and reasons(under_a_bridge, "kept")


@pytest.mark.parametrize("crossing, joins", [((100, 0), True), ((100, 0, "another node"), False)])
def test_levels_join_at_a_shared_node_only(crossing, joins):
    extract = lane()
    bridge = extract.way([(100, -30), crossing, (100, 30)], highway="footway", layer=1)
    convert(extract)
    assert bool(reasons(bridge, "kept")) == joins


@pytest.mark.parametrize("has_pond", [False, True])
def test_a_square_is_crossed_by_nearly_the_shortest_way(has_pond):
    extract = lane()
    outline = [(200, -40), (280, -40), (280, 0), (280, 40), (200, 40), (200, 0), (200, -40)]
    if has_pond:
        square = extract.multipolygon([outline], [corners(225, -25, 30, 45)], highway="pedestrian")
    else:
        square = extract.way(outline, highway="pedestrian", area="yes")
    beyond = extract.way([(280, 0), (400, 0)], highway="residential")
    nodes, roads, _ = convert(extract)
    assert reasons(square, "kept") and reasons(beyond, "kept")
    west, east = (pick(nodes, key=lambda id_: nodes[id_].at) for pick in (min, max))
    across = walks(nodes, roads.values(), west)[east] - 320
    shortest = 30 + 2 * math.hypot(25, 20) if has_pond else 80
    assert shortest - 0.5 < across < 1.25 * shortest + 3
    x, y = nodes[west].at
    pond = Polygon(corners(x + 225, y - 25, 30, 45))
    crossed = any(LineString([nodes[end].at for end in road.ends]).intersects(pond) for road in roads.values())
    assert crossed != has_pond


def test_squares_lead_into_each_other_and_a_ring_road_is_no_square():
    extract = lane()
    extract.way(corners(200, 0, 40, 40), highway="pedestrian", area="yes")
    extract.way(corners(240, 0, 40, 40), highway="footway", area="yes")
    ring = extract.way(corners(280, 40, 50, 50), highway="primary")
    nodes, roads, _ = convert(extract)
    assert reasons(ring, "kept")
    lengths = [math.dist(*(nodes[end].at for end in road.ends)) for road in roads.values() if road.width == 10]
    assert sum(lengths) == pytest.approx(200, abs=0.2)


def test_helsinki_is_all_accounted_for_and_its_squares_are_open():
    source = data("osm/helsinki-centre.osm.pbf")
    run("mapconv", source, "town", "--to", "legacy")
    nodes, roads, buildings = read_legacy("town")
    reported = {(row["kind"], row["source"]) for row in table("town/report.csv")}
    details = table("town/roads.csv")

    # GDAL is the independent reader.
    squares, osm = {}, gdal.OpenEx(str(source))
    grid = json.loads(Path("town/crs.json").read_text())
    utm = ogr.osr.SpatialReference()
    utm.SetFromUserInput(grid["crs"])
    osm.ExecuteSQL("SET interest_layers = lines,multipolygons")
    while (feature := osm.GetNextFeature()[0]) is not None:
        tags = feature.items()
        is_way = "highway" in tags or tags["osm_way_id"]
        element = name({"type": "way" if is_way else "relation", "id": tags.get("osm_way_id") or tags["osm_id"]})
        if tags.get("building") not in (None, "no"):
            assert ("building", element) in reported
        elif tags.get("highway") or '"highway"=>' in (tags["other_tags"] or ""):
            assert ("road", element) in reported
            if tags["name"] in ("Senaatintori", "Rautatientori") and not is_way:
                shape = feature.GetGeometryRef().Clone()
                shape.TransformTo(utm)
                ring = shape.GetGeometryRef(0).GetGeometryRef(0).GetPoints()
                squares[element] = Polygon([(x - grid["origin"][0], y - grid["origin"][1]) for x, y in ring])

    assert len(squares) == 2
    for element, outline in squares.items():
        paths = [roads[int(row["id"])] for row in details if row["source"] == element]
        ends = {end for path in paths for end in path.ends}
        assert min(outline.centroid.distance(Point(nodes[end].at)) for end in ends) < 15
        on_foot = [roads[int(row["id"])] for row in details if row["walkable"] == "yes" and row["level"] == "0"]
        first, last = (pick(ends, key=lambda end: sum(nodes[end].at)) for pick in (min, max))
        straight = math.dist(nodes[first].at, nodes[last].at)
        assert straight > 100 and walks(nodes, on_foot, first)[last] < 1.25 * straight

    wooden = sum(building.area for building in buildings.values() if building.material == 0)
    assert wooden < 0.1 * sum(building.area for building in buildings.values())
