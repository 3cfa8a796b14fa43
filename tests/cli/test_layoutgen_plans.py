"""layoutgen on vector plans and on line drawings."""

import gzip
import json
import random
import re
import socket
import zipfile
from pathlib import Path

import pytest
from drawings import counts, layoutgen, recognised, terminal
from harness import data, refused, rows, run
from osgeo import gdal
from PIL import Image, ImageDraw
from plans import EAST, NORTH, floor, levels, placed, walks
from shapely.affinity import translate
from shapely.geometry import LineString, Point, Polygon, box, mapping

# Two halls that overlap, of 40 x 10 and 10 x 30 m, with a kiosk of 4 x 2 m.
AREA = 400 + 300 - 100 - 8
HALLS = [
    (box(0, 0, 40, 10), {"kind": "floor"}),
    (box(30, 0, 40, 30), {"kind": "Floor"}),
    (box(10, 4, 14, 6), {"kind": "obstacle"}),
    (box(31, 20, 35, 24), {"kind": "seating"}),
    (Point(35, 32), {"kind": "gate", "name": "A1"}),
    (Point(35, 70), {"kind": "gate", "name": "stand"}),
    (Point(1, 5), {"kind": "entrance", "name": "West"}),
    (LineString([(20, 0), (22, 0)]), {"kind": "exit"}),
    (box(24, 2, 26, 8), {"kind": "goal", "name": "security"}),
    (Point(5, 5), {"kind": "plant", "name": "fig"}),
]


def geojson(features, name="plan.geojson", crs="EPSG::32633"):
    shift = (EAST, NORTH) if crs else (0, 0)
    document = {"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": tags, "geometry": mapping(translate(shape, *shift))}
        for shape, tags in features]}
    if crs:
        document["crs"] = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:{crs}"}}
    Path(name).write_text(json.dumps(document))
    return name


def test_a_plan_is_joined_placed_and_accounted_for():
    result = run("layoutgen", geojson(HALLS), "--overlay", "plan.png")
    layout = json.loads(result.out)
    true = box(0, 0, 40, 10).union(box(30, 0, 40, 30)).difference(box(10, 4, 14, 6))
    assert layout["crs"] == "EPSG:32633" and floor(layout).symmetric_difference(true).area < 0.01
    assert layout["gates"]["ids"] == ["A1"]
    assert floor(layout).contains(placed(layout, layout["gates"]["points"][0]).centroid)
    assert set(layout["goals"]) == {"entrance", "entrance:West", "exit", "security"}
    seating = layout["objects"]["seating"]
    assert seating["walkable"] and placed(layout, seating["points"][0]).bounds == pytest.approx((31, 20, 35, 24))
    assert re.search(r"moved on to the floor: 'A1' \(2.0 m\)", result.err)
    assert re.search(r"left out .*'stand' \(40 m\)", result.err) and re.search("kind 'plant': 'fig'", result.err)
    assert walks(layout)["security", "exit"] == pytest.approx(Point(25, 5).distance(Point(22.3, 0.3)), abs=0.3)
    assert Image.open("plan.png").size[0] == 1500
    assert layoutgen("plan.geojson", "--snap", 50)["gates"]["ids"] == ["A1", "stand"]


def shapefiles(name):
    Path(name).mkdir()
    for kind in ("Polygon", "Point", "LineString"):
        part = geojson([feature for feature in HALLS if feature[0].geom_type == kind], "part.geojson")
        gdal.VectorTranslate(f"{name}/{kind}.shp", part, dstSRS="EPSG:4326" if kind == "Point" else None)


def zipped(name):
    shapefiles("parts")
    with zipfile.ZipFile(name, "w") as archive:
        for path in Path("parts").iterdir():
            archive.write(path, path.name)


@pytest.mark.parametrize("name, save", {
    "degrees.geojson": lambda name: gdal.VectorTranslate(name, geojson(HALLS), dstSRS="EPSG:4326"),
    "mercator.gpkg": lambda name: gdal.VectorTranslate(name, geojson(HALLS), dstSRS="EPSG:3857"),
    "marked.json": lambda name: Path(name).write_text("\ufeff" + Path(geojson(HALLS)).read_text()),
    "plan.gz": lambda name: Path(name).write_bytes(gzip.compress(Path(geojson(HALLS)).read_bytes())),
    "folder": shapefiles,
    "plan.zip": zipped,
}.items())
def test_every_format_reads_alike(name, save):
    save(name)
    layout = layoutgen(name)
    assert (layout["crs"], layout["gates"]["ids"], len(layout["goals"])) == ("EPSG:32633", ["A1"], 4)
    assert floor(layout).area == pytest.approx(AREA, abs=0.1)
    assert floor(layout).bounds == pytest.approx((0, 0, 40, 30), abs=0.01)
    if name != "folder":
        assert layoutgen(stdin=Path(name).read_bytes()) == layout


def test_plain_coordinates_are_metres_unless_scaled():
    hall = box(0, 0, 30, 10).difference(box(10, 2, 10.02, 8))
    Path("plan.wkt").write_text(f"{hall.wkt}\n{box(30.02, 0, 40, 10).wkt}\n{box(50, 0, 52, 5).wkt}\n")
    result = run("layoutgen", "plan.wkt", "--exit", "51,1", "--snap", 20)
    layout = json.loads(result.out)
    assert floor(layout).area == pytest.approx(400 - 0.12, abs=0.02) and len(layout["holes"]) == 1
    assert "10 square metres (10.00 m away)" in result.err and not layout["goals"] and "the exit 51,1" in result.err
    plan = geojson([(box(0, 0, 30, 10), {})], crs=None)
    assert floor(layoutgen(plan)).area == pytest.approx(300)
    assert floor(layoutgen(plan, "--scale", 0.3048)).area == pytest.approx(300 * 0.3048**2, abs=0.01)


def test_openstreetmap_with_rooms_and_levels():
    nodes, ways = {}, []

    def tags(pairs):
        return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in pairs.items())

    def node(x, y, **pairs):
        return nodes.setdefault((x, y), (len(nodes) + 1, tags(pairs)))[0]

    def way(shape, **pairs):
        ways.append("".join(f'<nd ref="{node(x, y)}"/>' for x, y in shape.exterior.coords) + tags(pairs))

    node(0, 5, entrance="main")
    node(39, 10, aeroway="gate", ref="7;8", name="Gate 7", level="1")
    node(20, 5, aeroway="gate", ref="bus", level="0")
    node(14, 4, door="hinged", level="1")
    way(box(0, 0, 40, 10), aeroway="terminal")
    way(box(10, 0, 18, 4), indoor="room", level="1")
    way(box(30, 0, 40, 30), indoor="area", level="0")
    # Metres in a degree at the equator, on the middle line of UTM zone 31.
    text = [f'<node id="{id_}" lon="{3 + x / 111_275:.8f}" lat="{y / 110_530:.8f}">{inner}</node>'
            for (x, y), (id_, inner) in nodes.items()]
    text += [f'<way id="{id_}">{inner}</way>' for id_, inner in enumerate(ways, 1)]
    Path("plan.osm").write_text(f'<osm version="0.6">{"".join(text)}</osm>')
    layout = levels(layoutgen("plan.osm"))["1"]
    assert (layout["crs"], layout["gates"]["ids"]) == ("EPSG:32631", ["7", "8"])
    assert not layout["goals"]
    walls = 0.1 * (8 + 4 + 4 - 1.2) + 0.05 * 8
    assert floor(layout).area == pytest.approx(400 - walls, abs=0.5)
    ground = layoutgen("plan.osm", "--level", 0)
    assert set(ground["goals"]) == {"entrance", "exit"}
    assert ground["gates"]["ids"] == ["bus"] and floor(ground).area == pytest.approx(600, abs=1)


@pytest.mark.parametrize("features, fault", [
    (HALLS[2:], "plan.geojson:1: error: the plan has no floor"),
    ([], "has no floor"),
    ([(Point(1, 1), {"kind": "floor"})], "has no floor"),
    ([HALLS[0], (box(-1, -1, 50, 50), {"kind": "obstacle"})], "obstacles cover all"),
    ([(box(0, 0, 0.1, 0.1), {})], "no room to stand in"),
    ([HALLS[0], (Point(1, 1), {"kind": "goal", "name": "gate:1"})], "cannot be called"),
])
def test_faulty_plans_are_refused(features, fault):
    assert fault in refused("layoutgen", geojson(features))


def test_damaged_text_is_refused():
    assert "<stdin>:3:" in refused("layoutgen", stdin="POLYGON ((0 0, 9 0, 9 9, 0 0))\n\nPOLYGON ((0 0, 9 0")
    assert "cannot be read as a plan" in refused("layoutgen", stdin=Path(geojson(HALLS)).read_text()[:600])


def test_no_plan_opens_a_connection():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/plan"
        linked = json.loads(Path(geojson(HALLS, crs=None)).read_text())
        for crs in ({"type": "link", "properties": {"href": url}}, {"type": "url", "properties": {"url": url}},
                    {"type": "name", "properties": {"name": url}}):
            assert floor(layoutgen(stdin=json.dumps({**linked, "crs": crs}))).area == pytest.approx(AREA)
        virtual = f'<OGRVRTLayer name="floor"><SrcDataSource>/vsicurl/{url}</SrcDataSource></OGRVRTLayer>'
        for text in (f"<OGRVRTDataSource>{virtual}</OGRVRTDataSource>", url,
                     f"<OGRWFSDataSource><URL>{url}</URL></OGRWFSDataSource>"):
            Path("remote.geojson").write_text(text)
            refused("layoutgen", "remote.geojson")
        for arguments in ([url], [f"/vsicurl/{url}"], ["plan.geojson", "--crs", url]):
            refused("layoutgen", *arguments)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_points_and_the_overlay_go_with_a_generated_terminal():
    layout = layoutgen("--generate", "linear", "--gate-count", 1, "--gate", "X=1300,1200", "--exit", "1400,1200",
                       "--goal", "bar=1400,1300", "--overlay", "made.png")
    assert (layout["gates"]["ids"], len(layout["goals"]["exit"]), len(layout["goals"]["bar"])) == (["1", "X"], 2, 1)
    assert list(Image.open("made.png").size) == layout["image-size"]


def test_san_francisco():
    layout = layoutgen(data("airport/sfo-terminal.geojson"))
    assert floor(layout).area == pytest.approx(219_851, rel=0.01)
    used = {row["GATE"] for row in rows(data("schedules/sfo-2025-07-28.csv").read_text())}
    used |= {row["gate"] for row in rows(data("schedules/sfo-board-2025-07-28_29.csv").read_text())} - {""}
    table = rows(run("pathfield", "--cell", 1, "--format", "distances", stdin=json.dumps(layout)).out)
    reached = {row["to"] for row in table if row["from"] == "entrance" and row["metres"]}
    assert {f"gate:{gate}" for gate in used} <= reached


@pytest.mark.parametrize("name, area, exits", [
    ("gallery.dxf", None, []),
    ("ISO-Office.dxf", None, []),
    ("BUW.wkt", 1377.6, ["--exit", "31,8.5"]),
    ("aknz_evac.wkt", 13_188.6, ["--exit", "642.3,1718"]),
])
def test_150_people_leave_a_real_floor(name, area, exits):
    layout = layoutgen(data(f"floors/{name}"), *exits)
    assert area is None or floor(layout).area == pytest.approx(area, abs=0.1)
    run("pathfield", "-o", "floor.field", stdin=json.dumps(layout))
    scale = layout["metres-per-pixel"]
    room = Polygon(layout["contour"], layout["holes"]).buffer(-0.3 / scale)
    draw, people = random.Random(1), []
    while len(people) < 150:
        x, y = (draw.uniform(0, side) for side in layout["image-size"])
        people += [f"{x * scale},{y * scale},exit\n"] * room.contains(Point(x, y))
    Path("people.csv").write_text("x,y,goal\n" + "".join(people))
    assert json.loads(run("crowdsim", "floor.field", "--agents", "people.csv").out)["arrived"] == 150


def line_drawing(width=4):
    """A hall of 20 x 10 m at 0.1 m a pixel, with a partition that leaves a way round at the bottom."""
    picture = Image.new("RGB", (300, 200), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((50, 50, 250, 150), outline="black", width=width)
    pen.rectangle((150, 50, 149 + width, 125), fill="black")
    return picture, pen


def walk_in(picture, **saving):
    layout = recognised(picture, "--walls", "--scale", 0.1, "--entrance", "70,70", "--exit", "230,70", **saving)
    return layout, walks(layout)["entrance", "exit"]


ROUND_THE_PARTITION = LineString([(7, 7), (15, 12.5), (22, 8)]).length


@pytest.mark.parametrize("width, name", [(1, "plan.png"), (4, "plan.png"), (2, "plan.jpg")])
def test_dark_lines_are_walls(width, name):
    assert walk_in(line_drawing(width)[0], name=name)[1] == pytest.approx(ROUND_THE_PARTITION, abs=0.6)


def test_doorways_lettering_and_a_frame_are_no_floor_or_wall():
    picture, pen = line_drawing()
    pen.rectangle((90, 140, 110, 160), fill="white")
    pen.rectangle((2, 2, 297, 197), outline="black", width=2)
    pen.text((60, 20), "G R O U N D", fill="black")
    pen.text((80, 110), "H A L L", fill="black")
    pen.rectangle((200, 120, 205, 125), fill="black")
    pen.rectangle((235, 100, 246, 115), fill=(204, 0, 0))
    layout, metres = walk_in(picture)
    assert Polygon(layout["contour"]).bounds == pytest.approx((54, 54, 246, 150), abs=1)
    assert (len(layout["holes"]), counts(layout)) == (1, {"gates": 1})
    assert metres == pytest.approx(ROUND_THE_PARTITION, abs=0.6)


def test_a_thin_slanted_wall_has_no_cracks():
    picture = Image.new("RGB", (300, 200), "white")
    pen = ImageDraw.Draw(picture)
    pen.polygon([(50, 50), (250, 50), (250, 150), (80, 150)], outline="black")
    pen.line((100, 50, 175, 125), fill="black")
    assert walk_in(picture)[1] == pytest.approx(LineString([(7, 7), (17.5, 12.5), (22, 8)]).length, abs=0.6)


def test_lines_that_enclose_nothing_and_walls_taken_as_floor():
    picture = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(picture).line((50, 50, 250, 50), fill="black", width=3)
    picture.save("line.png")
    assert "no floor" in refused("layoutgen", "line.png", "--walls")
    line_drawing()[0].save("plan.png")
    assert "--walls" in run("layoutgen", "plan.png", "--allow-no-gates").err


def test_lettering_outside_the_building_is_no_room():
    picture, pen = terminal()
    pen.line([(60, 30), (60, 8), (80, 8), (80, 30)], fill=(218, 232, 252), width=5)
    picture.save("hall.png")
    result = run("layoutgen", "hall.png")
    assert counts(json.loads(result.out)) == {"shop": 1, "gates": 3} and "outside the building: 'shop'" in result.err
