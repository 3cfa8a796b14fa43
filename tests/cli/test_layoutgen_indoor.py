"""layoutgen on indoor maps: OpenStreetMap's tags, and IMDF."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from drawings import layoutgen
from harness import data, refused, run
from osm import EAST_METRES, NORTH_METRES, Extract, as_xml, corners
from plans import floor, levels, links, walks
from shapely.geometry import LineString, Point, box, mapping
from shapely.ops import transform


def read(extract, *options):
    """The layout, moved to the extract's own metres, and what was said of it."""
    Path("plan.osm").write_text(as_xml(extract.elements))
    result = run("layoutgen", "plan.osm", *options)
    return moved(json.loads(result.out), 0.01), result.err


def moved(layout, latitude):
    del layout["crs"]
    layout["geotransform"][0] -= 500_000
    layout["geotransform"][3] -= latitude * NORTH_METRES
    return layout


def areas(layout):
    return {name: round(floor(level).area) for name, level in levels(layout).items()}


def halls(*names):
    extract = Extract()
    for name in names:
        extract.way(corners(0, 0, 40, 10), indoor="area", level=name)
    return extract


@pytest.mark.parametrize("tags, expected", [
    ({"level": "0-2"}, "0 1 2"), ({"level": "2;0; 1.0"}, "0 1 2"), ({"level": "-2--1"}, "-2 -1"),
    ({"level": "1--1"}, "-1 0 1"), ({"level": "0", "repeat_on": "1-2;4"}, "0 1 2 4"), ({"level": "0,1"}, "0 1"),
    ({"level": "1,5", "repeat_on": "+2"}, "1.5 2"),
])
def test_lists_and_ranges_of_levels(tags, expected):
    extract = Extract()
    extract.way(corners(0, 0, 10, 10), indoor="corridor", **tags)
    assert areas(read(extract)[0]) == dict.fromkeys(expected.split(), 100)


@pytest.mark.parametrize("tags, kind, direction, ends", [
    ({"incline": "up"}, "stairs", "both", [(5, 5), (12, 5)]),
    ({"incline": "-30%"}, "stairs", "both", [(12, 5), (5, 5)]),
    ({"conveying": "forward"}, "escalator", "up", [(5, 5), (12, 5)]),
    ({"conveying": "forward", "incline": "down"}, "escalator", "down", [(12, 5), (5, 5)]),
    ({"conveying": "backward", "incline": "down"}, "escalator", "up", [(12, 5), (5, 5)]),
    ({"conveying": "reversible", "level": "1;0"}, "escalator", "both", [(12, 5), (5, 5)]),
    ({"highway": "footway", "incline": "up"}, "stairs", "both", [(5, 5), (12, 5)]),
])
def test_steps_lead_from_their_lower_end(tags, kind, direction, ends):
    extract = halls(0, 1)
    extract.way([(5, 5), (12, 5)], **{"highway": "steps", "level": "0;1", **tags})
    assert links(read(extract)[0]) == [(kind, ["0", "1"], direction, ends)]


def test_repeated_steps_their_measures_and_a_moving_walkway():
    extract = halls("0-2")
    extract.way([(5, 5), (9, 5)], highway="steps", level="0;1", repeat_on="1", width="2.5 m", step_count=20,
                step__height=0.15)
    extract.way([(15, 2), (35, 2)], highway="footway", conveying="backward", level=2)
    layout, _ = read(extract)
    assert [link[:3] for link in links(layout)] == [
        ("stairs", ["0", "1"], "both"), ("stairs", ["1", "2"], "both"), ("walkway", ["2", "2"], "down")]
    assert (layout["links"][0]["width"], layout["links"][0]["length"]) == (2.5, pytest.approx(5, abs=0.02))


def test_ways_are_floor_and_tell_steps_their_levels():
    extract = Extract()
    extract.way([(0, 0), (20, 0)], highway="corridor", level=1, width=4)
    extract.way([(20, 0), (24, 0)], highway="steps")
    extract.way([(28, 0), (24, 0)], highway="steps")
    extract.way([(28, 0), (48, 0), (48, 20), (28, 20), (28, 0)], highway="footway", indoor="yes")
    extract.way([(0, 50), (40, 50)], highway="footway")
    extract.way([(40, 50), (45, 50)], highway="steps")
    layout, said = read(extract)
    assert areas(layout) == {"0": 22 * 22 - 18 * 18, "1": 24 * 4}
    assert links(layout) == [("stairs", ["0", "1"], "both", [(28, 0), (20, 0)])]
    assert "assumed a width of 2 m for 1 footway" in said and "1 feature of steps or a platform with no level" in said


def test_a_stairwell_is_one_link_whether_or_not_its_steps_are_drawn():
    extract = halls(0, 1)
    for level in (0, 1):
        extract.way(corners(2, 2, 4, 6), indoor="room", stairs="yes", level=level)
    extract.way(corners(30, 2, 8, 4), indoor="room", room="stairs", level="0;1")
    extract.way([(31, 4), (37, 4)], highway="steps", level="0;1")
    assert [link[3] for link in links(read(extract)[0])] == [[(31, 4), (37, 4)], [(4, 5), (4, 5)]]


def test_lifts_and_links_that_end_off_their_floor_are_named():
    extract = halls(0, 1)
    extract.node((20, 5), highway="elevator", level="0;1", name="North lift")
    extract.way([(5, 5), (5, 30)], highway="steps", level="0;1", incline="up", name="Far stair")
    layout, said = read(extract)
    assert re.search("left out 1 feature of the kind 'lift'.*'North lift'", said) and not links(layout)
    assert re.search(r"off its floor.*'Far stair' \(20 m, on level 1\)", said)


def test_an_entrance_in_the_middle_of_a_hall_is_no_way_out():
    extract = halls(0)
    extract.node((20, 5), entrance="yes", name="Between")
    assert len(read(extract)[0]["goals"]["exit"]) == 1
    extract.node((0, 5), entrance="main", name="Front")
    layout, said = read(extract)
    assert "exit:Front" in layout["goals"] and "indoor floor all around it: 'Between'" in said


@pytest.mark.parametrize("indoor, level, gap, is_exit", [
    ("corridor", 0, 0, False), ("room", 0, 0.2, False), ("corridor", 1, 0, True), ("corridor", 0, 1, True),
])
def test_an_entrance_between_two_halls_is_no_way_out(indoor, level, gap, is_exit):
    extract = halls(0)
    extract.way(corners(40 + gap, 0, 10, 10), indoor=indoor, level=level)
    extract.node((0, 5), entrance="main", name="Front")
    extract.node((40, 5), entrance="yes", name="Between")
    assert ("exit:Between" in read(extract, "--level", "0")[0]["goals"]) == is_exit


def test_the_walk_to_a_gate_upstairs_is_by_the_escalator():
    extract = Extract()
    extract.node((100, 15), entrance="main")
    extract.node((94, 15), aeroway="gate", ref="1", level="1")
    extract.way(corners(0, 0, 100, 30), indoor="area", level="0-1")
    extract.way([(4, 15), (11, 15)], highway="steps", conveying="forward", level="0;1")
    Path("plan.osm").write_text(as_xml(extract.elements))
    assert walks(layoutgen("plan.osm"))["entrance", "gate:1"] == pytest.approx(96 + 8 + 83, abs=4)


def test_from_the_hall_of_darmstadt_to_a_platform():
    result = run("layoutgen", data("floors/darmstadt-station.osm.pbf"))
    layout = json.loads(result.out)
    assert re.search("left out 12 features of the kind 'lift'", result.err)  # Each of six is a node and a shaft.
    assert "indoor floor all around it: node/4784988279\n" in result.err  # The door between the hall and the bridge.
    run("pathfield",  "-o", "station.field", stdin=result.out)
    east, _, _, north, _, _ = layout["geotransform"]
    Path("one.csv").write_text(f"x,y,level,goal\n{473_460 - east},{north - 5_524_528},0,Bahnsteig Gleis 9+10\n")
    report = json.loads(run("crowdsim", "station.field", "--agents", "one.csv").out)
    # Each platform has three flights between it and the bridge.
    assert report["arrived"] == 1 and sum(link["people"] for link in report["links"]) == 3


def part(type_, id_, shape, **properties):
    degrees = shape and mapping(transform(lambda x, y: (3 + x / EAST_METRES, y / NORTH_METRES), shape))
    return {"type": "Feature", "feature_type": type_, "id": id_, "geometry": degrees, "properties": properties}


def unit(id_, category, level, *bounds, **properties):
    return part("unit", id_, box(*bounds), category=category, level_id=level, **properties)


def opening(id_, level, *points, category="pedestrian"):
    return part("opening", id_, LineString(points), category=category, level_id=level)


VENUE = [
    part("level", "top", box(0, 0, 30, 10), ordinal="1", short_name={"en": "M"}),
    part("level", "ground", box(0, 0, 30, 15), ordinal=0.0, short_name={"en": "G"}),
    unit("hall", "walkway", "ground", 0, 0, 30, 10),
    unit("staff", "nonpublic", "ground", 0, 10, 20, 15),
    unit("lift", "elevator", "ground", 20, 10, 22, 15),
    unit("shop", "room", "ground", 22, 10, 30, 15, name={"de": "Laden", "en": "Shop"}),
    unit("gallery", "walkway", "top", 0, 0, 30, 10),
    unit("void", "opentobelow", "top", 10, 6, 20, 10),
    unit("foot", "stairs", "ground", 0, 0, 4, 4),
    unit("head", "stairs", "top", 0, 0, 4, 4),
    opening("shop door", "ground", (24, 10), (26, 10)),
    opening("front door", "ground", (30, 3), (30, 6)),
    opening("staff door", "ground", (0, 11), (0, 12)),
    opening("balcony", "top", (30, 3), (30, 4)),
    opening("on", "top", (14, 2), (14, 4)),
    opening("off", "ground", (22, 2), (22, 4)),
    part("relationship", "belt", None, category="escalator", direction="directed",
         origin={"id": "on", "feature_type": "opening"}, destination={"id": "off", "feature_type": "opening"}),
    part("amenity", "gate", Point(28, 8), category="boardinggate", name={"en": "A1"}, unit_ids=["gallery"]),
]


def venue(features=VENUE):
    Path("venue").mkdir(exist_ok=True)
    with zipfile.ZipFile("venue.zip", "w") as archive:
        for type_ in {feature["feature_type"] for feature in features}:
            own = [feature for feature in features if feature["feature_type"] == type_]
            Path(f"venue/{type_}.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": own}))
            archive.write(f"venue/{type_}.geojson")
    return "venue.zip"


def test_a_venue_in_imdf():
    result = run("layoutgen", venue())
    assert layoutgen("venue") == json.loads(result.out)
    layout = moved(json.loads(result.out), 0)
    ground, top = levels(layout).values()
    shop_walls = 0.1 * (8 - 2) + 0.05 * (5 + 8 + 5)
    assert areas(layout) == pytest.approx({"0": 300 + 40 - shop_walls, "1": 300 - 40}, abs=1)
    assert list(ground["rooms"]) == ["Shop"] and top["gates"]["ids"] == ["A1"]
    assert ground["exits"] == [{"width": pytest.approx(3, abs=0.01)}] and "exit" not in top["goals"]
    assert links(layout) == [("escalator", ["0", "1"], "down", [(22, 3), (14, 3)]),
                             ("stairs", ["0", "1"], "both", [(2, 2), (2, 2)])]
    assert "of the kind 'lift'" in result.err and "of the category 'nonpublic'" in result.err
    for name in ("1", "top", "M"):
        assert floor(moved(layoutgen("venue.zip", "--level", name), 0)).area == pytest.approx(260, abs=0.5)
    assert areas(moved(layoutgen("venue.zip", "--layer", "floor=nonpublic"), 0))["0"] > 430


def test_the_units_of_imdf_alone_keep_their_levels():
    venue()
    result = run("layoutgen", "venue/unit.geojson")
    assert areas(moved(json.loads(result.out), 0)) == {"0": 340, "1": 260} and "without level.geojson" in result.err


def test_a_unit_on_an_unknown_level_is_refused():
    assert "level_id 'attic'" in refused("layoutgen", venue([*VENUE, unit("lost", "room", "attic", 0, 0, 5, 5)]))
