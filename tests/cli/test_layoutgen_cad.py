"""layoutgen on DXF drawings as architects keep them."""

import json
import random
import re
from pathlib import Path

import pytest
from drawings import layoutgen
from harness import refused, run
from plans import dxf, entity, floor, hatch, insert, levels, links, outline, placed, polyline, segment, text, walks
from shapely import affinity
from shapely.geometry import LineString, Point, box

HALL = box(0, 0, 20, 10)
FLOOR = outline("floor", HALL)


def sides(layer, shape):
    ring = shape.exterior.coords
    return [segment(layer, start, end) for start, end in zip(ring, ring[1:])]


def test_a_drawing_in_millimetres_with_its_own_layers():
    slab = sides("A-Slab", box(0, 0, 20_000, 10_000))
    column = outline("Posts", box(4000, 4000, 5000, 5000))
    plan = dxf(*slab, column, segment("Posts", (10_000, 0), (10_000, 8000)), units=4)
    assert "taken as walls: 'A-Slab' and 'Posts'" in run("layoutgen", plan).err
    assert "it has 'A-Slab' and 'Posts'" in refused("layoutgen", plan, "--layer", "floor=Slab")
    assert floor(layoutgen(plan, "--layer", "ignore=posts")).area == pytest.approx(19.95 * 9.95, abs=0.01)
    layout = layoutgen(plan, "--layer", "floor=a-slab", "--layer", "obstacle=Posts",
                       "--entrance", "8000,1000", "--exit", "14000,2000", "--gate", "B2=19000,9000")
    assert floor(layout).area == pytest.approx(200 - 1 - 0.1 * 8.05) and layout["gates"]["ids"] == ["B2"]
    round_the_wall = LineString([(8, 1), (10, 8.05), (13, 3)]).length
    assert walks(layout)["entrance", "exit"] == pytest.approx(round_the_wall, abs=0.6)


def test_what_is_in_a_block_keeps_its_layer_unless_that_is_0():
    blocks = {"KIOSK": [outline("obstacle", box(0, 0, 4, 4))], "POST": [outline("0", box(0, 0, 1, 1))],
              "PLAN": [FLOOR, insert("floor", "KIOSK", 8, 3), insert("obstacle", "post", 2, 2)]}
    layout = layoutgen(dxf(insert("0", "PLAN", 0, 0), blocks=blocks))
    assert floor(layout).equals(HALL - box(8, 3, 12, 7) - box(2, 2, 3, 3))


@pytest.mark.parametrize("seed", range(3))
def test_blocks_within_blocks_are_scaled_turned_and_mirrored(seed):
    draw = random.Random(seed)
    shape, blocks = box(1, 0, 3, 1), {}
    inner = outline("obstacle", shape)
    for name in "AB":
        x, y, angle, side = draw.uniform(-5, 5), draw.uniform(-5, 5), draw.uniform(0, 360), draw.choice((1, -1))
        x_scale, y_scale = draw.choice((-2, 1.5)), draw.uniform(1, 2)
        blocks[name] = [inner]
        inner = insert("0", name, x, y, (41, x_scale), (42, y_scale), (50, angle), (230, side))
        shape = affinity.rotate(affinity.scale(shape, x_scale, y_scale, origin=(0, 0)), angle, origin=(0, 0))
        shape = affinity.scale(affinity.translate(shape, x, y), side, 1, origin=(0, 0))
    layout = layoutgen(dxf(outline("floor", box(-50, -50, 50, 50)), inner, blocks=blocks))
    assert placed(layout, layout["holes"][0]).symmetric_difference(shape).area < 0.03


def test_faulty_blocks_are_named():
    assert "another file: 'ANNEX'" in run("layoutgen", dxf(FLOOR, insert("0", "ANNEX", 0, 0))).err
    loop = insert("0", "A", 0, 0)
    assert "a block holds itself" in refused("layoutgen", dxf(FLOOR, loop, blocks={"A": [loop]}))


def test_a_hatch_has_islands_and_holes():
    columns = [box(x, 3, x + 2, 5) for x in (4, 9, 14)]
    assert floor(layoutgen(dxf(FLOOR, hatch("obstacle", *columns)))).area == pytest.approx(188)
    assert floor(layoutgen(dxf(hatch("floor", columns[0], HALL)))).area == pytest.approx(196)


def test_paper_space_is_no_part_of_the_building():
    result = run("layoutgen", dxf(FLOOR, outline("floor", box(0, 0, 297, 210), (67, 1))))
    assert floor(json.loads(result.out)).area == pytest.approx(200) and "1 feature in paper space" in result.err


@pytest.mark.parametrize("wall", [
    polyline("wall", [(10, 0), (10, 8)], (43, 1)),
    insert("wall", "W", 10, 0, (41, 2), (42, 2)),
    entity("POLYLINE", "wall", (66, 1), (40, 1), (41, 1))
    + entity("VERTEX", "wall", (10, 10), (20, 0)) + entity("VERTEX", "wall", (10, 10), (20, 8)) + [(0, "SEQEND")],
])
def test_a_wall_is_as_wide_as_its_polyline(wall):
    layout = layoutgen(dxf(FLOOR, wall, blocks={"W": [polyline("0", [(0, 0), (0, 4)], (43, 0.5))]}))
    assert floor(layout).equals(HALL - box(9.5, 0, 10.5, 8))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_names_the_shape_that_it_is_in_or_beside(encoding):
    tag = insert("gate", "GATE", 9, 8, (66, 1)) + entity("ATTRIB", "0", (1, "B8"), (2, "NO")) + [(0, "SEQEND")]
    layout = layoutgen(dxf(
        FLOOR, outline("gate", box(5, 8, 7, 10)), text("gate", 6, 9, "B7"), text("gate", 6, 8.5, "second line"),
        tag, outline("gate", box(15, 8, 17, 10)), text("gate", 16, 7.5, "B9"), text("gate", 1, 1, "Süd"),
        outline("room", box(10, 1, 14, 4)), text("A-ANNO", 12, 2, "Café"),
        outline("goal", box(15, 1, 17, 4)), text("jps-parameters", 16, 2, "radius=0.2"),
        blocks={"GATE": [outline("0", box(0, 0, 2, 2))]}, encoding=encoding))
    assert layout["gates"]["ids"] == ["B7", "B8", "B9", "Süd"]
    assert (list(layout["rooms"]), list(layout["goals"])) == (["Café"], ["goal-1"])


def test_elevations_are_levels_and_a_rising_line_is_a_stair():
    storeys = [outline("floor", box(0, 0, 30_000, 15_000), (38, height)) for height in (-3000, 0, 3500)]
    stage = outline("floor", box(30_000, 0, 32_000, 5000), (38, 600))
    stair = segment("stairs", (9000, 5000, 3500), (3000, 5000, 0))
    wells = [outline("stairs", box(20_000, 4000, 24_000, 8000), (38, height)) for height in (-3000, 0)]
    tread = segment("stairs", (4000, 4000, 0), (4000, 6000, 0))
    column = outline("obstacle", box(15_000, 9000, 16_000, 10_000), (38, 3500))
    result = run("layoutgen", dxf(*storeys, stage, stair, *wells, tread, column, units=4))
    layout = json.loads(result.out)
    assert {name: (level["elevation"], round(floor(level).area)) for name, level in levels(layout).items()} == {
        "-1": (-3, 450), "0": (0, 460), "1": (3.5, 449)}
    assert links(layout) == [("stairs", ["0", "1"], "both", [(3, 5), (9, 5)]),
                             ("stairs", ["-1", "0"], "both", [(22, 6), (22, 6)])]
    assert layout["links"][0]["length"] == pytest.approx(Point(6, 3.5).distance(Point(0, 0)), abs=0.01)
    assert "1 feature of stairs that are drawn flat" in result.err
    assert floor(layoutgen("plan.dxf", "--level", 1)).area == pytest.approx(449)


def test_the_names_of_layers_may_give_the_levels():
    layout = layoutgen(dxf(outline("Level 1 walls", HALL), outline("A-WALL-L02", box(0, 0, 10, 10))))
    assert {name: round(floor(level).area) for name, level in levels(layout).items()} == {"1": 199, "2": 99}


@pytest.mark.parametrize("layer, options", [
    ("Walls", []), ("Walls", ["--layer", "floor=Walls"]), ("xref$0$A-WALL-EXTR", []), ("Wände", []), ("0", [])])
def test_walls_alone_give_the_floor_that_they_enclose(layer, options):
    plan = dxf(*sides(layer, HALL), segment(layer, (10, 0), (10, 8)), outline("Furniture", box(2, 2, 4, 4)))
    true = HALL.buffer(-0.025) - box(9.975, 0, 10.025, 8.025)
    assert floor(layoutgen(plan, *options)).symmetric_difference(true).area < 0.02


def test_plain_outlines_on_one_layer_are_floor():
    assert floor(layoutgen(dxf(outline("0", HALL), outline("0", box(15, 0, 25, 10))))).area == pytest.approx(250)


def swing(layer, x, y, leaf, angle):
    """The door is shut at `angle`, in degrees, and opens to the left."""
    tip = affinity.rotate(Point(x, y + leaf), angle, origin=(x, y))
    arc = entity("ARC", layer, (10, x), (20, y), (40, leaf), (50, angle), (51, angle + 90))
    return arc + segment(layer, (x, y), tip.coords[0])


def house(wall_layer, door_layer, unit=1, cut=True):
    """Two rooms of 5 x 6 m within walls of 0.3 m, with a door between them, a front door and the gap of a window."""
    walls = box(-0.3, -0.3, 10.6, 6.3) - box(0, 0, 5, 6) - box(5.3, 0, 10.3, 6) - box(7, 6, 9, 6.3)
    walls = walls - box(1, -0.3, 2, 0) - box(5, 2, 5.3, 2.9) if cut else walls
    walls = affinity.scale(walls, 1 / unit, 1 / unit, origin=(0, 0))
    rings = [ring for part in getattr(walls, "geoms", [walls]) for ring in (part.exterior, *part.interiors)]
    doors = [swing(door_layer, x / unit, y / unit, leaf / unit, angle) for x, y, leaf, angle in
             ((1, 0, 1, 0), (5, 2, 0.9, 90))]
    return [polyline(wall_layer, list(ring.coords)) for ring in rings] + doors


@pytest.mark.parametrize("layers, cut", [(("A-WALL", "A-DOOR"), True), (("Walls", "Doors"), False), (("0", "0"), True)])
def test_door_symbols_are_open_and_an_outer_one_is_the_exit(layers, cut):
    result = run("layoutgen", dxf(*house(*layers, cut=cut)))
    layout = json.loads(result.out)
    assert not layout["holes"] and floor(layout).contains(LineString([(1.5, 0), (4, 2.45), (9, 2.45)]).buffer(0.2))
    assert floor(layout).area == pytest.approx(60, abs=1) and "assumed to be the exits" in result.err
    [door] = layout["goals"]["exit"]
    assert placed(layout, door).centroid.distance(Point(1.5, 0)) < 0.1
    assert layout["exits"] == [{"width": pytest.approx(1, abs=0.01)}]
    assert len(layoutgen("plan.dxf", "--exit", "8,5")["goals"]["exit"]) == 1


def test_a_door_in_a_porch_is_an_exit_and_one_behind_it_is_not():
    shell = polyline("walls", [(4, 2), (3.5, 2), (3.5, 0), (0, 0), (0, 9), (9, 9), (9, 0), (5.5, 0), (5.5, 2), (5, 2)])
    lobby = [segment("walls", (0, 3), (4, 3)), segment("walls", (5, 3), (9, 3))]
    layout = layoutgen(dxf(shell, *lobby, swing("doors", 4, 2, 1, 0), swing("doors", 4, 3, 1, 0)))
    assert [placed(layout, door).centroid.y for door in layout["goals"]["exit"]] == [pytest.approx(2)]


@pytest.mark.parametrize("unit, header, word", [
    (0.0254, 4, "inches"), (0.001, 1, "millimetres"), (0.01, 0, "centimetres")])
def test_doors_tell_the_unit_where_the_header_cannot_be_right(unit, header, word):
    result = run("layoutgen", dxf(*house("walls", "doors", unit), units=header))
    assert floor(json.loads(result.out)).area == pytest.approx(60, abs=1) and f"assumed to be {word}" in result.err


def test_without_doors_a_wrong_header_is_mended_or_refused():
    assert floor(layoutgen(dxf(FLOOR, units=4))).area == pytest.approx(200)
    message = refused("layoutgen", dxf(outline("walls", box(0, 0, 800, 500)), units=4))
    assert re.search("would be 0.8 m long.*--scale", message, re.S)


def test_padding_makes_no_difference():
    plain = Path(dxf(FLOOR)).read_bytes()
    assert layoutgen(stdin=plain.replace(b"\r\n", b"  \n") + b"\0" * 9) == layoutgen("plan.dxf")


def test_what_cannot_be_read_is_refused_by_name():
    assert "DWG or binary DXF" in refused("layoutgen", stdin=b"AC1032\0\0\0\0")
    assert "has no floor" in refused("layoutgen", dxf(segment("walls", (0, 0), (20, 0))))
