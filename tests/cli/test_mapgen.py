import math
from pathlib import Path

import pytest
from harness import refused, run
from rescue import TOWN, load
from shapely.geometry import LineString, Polygon
from shapely.ops import unary_union


@pytest.mark.parametrize("count, seed", [(1, 1), (2, 2), (13, 3), (150, 4), (1000, 5)])
def test_town_obeys_the_kernels_rules(count, seed):
    run("mapgen", "--buildings", count, "--seed", seed, "-o", "town")
    nodes, roads, buildings = load("town")
    assert len(buildings) == count
    assert len({*nodes, *roads, *buildings}) == len(nodes) + len(roads) + len(buildings)
    ends = {i: [road["head"], road["tail"]] for i, road in roads.items()}
    ends |= {i: building["entrances"] for i, building in buildings.items()}
    assert {(n, i) for i in ends for n in ends[i]} == {(n, i) for n in nodes for i in nodes[n]["edges"]}
    for road in roads.values():
        assert road["lanes"][0] == road["lanes"][1] >= 1
        assert abs(math.dist(nodes[road["head"]]["at"], nodes[road["tail"]]["at"]) - road["length"]) <= 1
    reached, todo = set(), [next(iter(nodes))]
    while todo:
        if (i := todo.pop()) not in reached:
            reached.add(i)
            todo += ends[i] if i in ends else nodes[i]["edges"]
    assert len(reached) == len(nodes) + len(ends)


def test_sample_town_is_mixed_and_nothing_overlaps():
    nodes, roads, buildings = load(TOWN)
    assert {431, 323, 334} <= set(buildings) and {60, 648, 354} <= set(roads)
    assert {b["code"] for b in buildings.values()} == {0, 1, 2}
    assert len({b["floors"] for b in buildings.values()}) >= 5
    outlines = [Polygon(b["outline"]) for b in buildings.values()]
    assert all(outline.is_valid for outline in outlines)
    built = unary_union(outlines)
    assert built.area == pytest.approx(sum(outline.area for outline in outlines))
    streets = [r for r in roads.values() if r["width"] > 2000]
    paved = [LineString([nodes[r["head"]]["at"], nodes[r["tail"]]["at"]]).buffer(r["width"] / 2) for r in streets]
    assert built.intersection(unary_union(paved)).area == 0


def test_sample_town_comes_from_its_makefile():
    run("make", "-f", TOWN / "Makefile")
    for name in ("node.bin", "road.bin", "building.bin"):
        assert Path(name).read_bytes() == (TOWN / name).read_bytes()


def test_a_map_is_replaced_only_when_asked():
    run("mapgen", "--buildings", 5, "-o", "town")
    Path("town/mapdata.txt").write_text("mine")
    assert "--overwrite" in refused("mapgen", "--buildings", 9, "-o", "town")
    assert len(load("town")[2]) == 5
    run("mapgen", "--buildings", 9, "-o", "town", "--overwrite")
    assert len(load("town")[2]) == 9
    assert Path("town/mapdata.txt").read_text() == "mine"


def test_bad_requests_leave_nothing():
    assert "twice" in refused("mapgen", "--buildings", 5, "--building-ids", 7, "--road-ids", 7, "-o", "town")
    assert "1000000" in refused("mapgen", "--buildings", 1000001, "-o", "town", status=2)
    assert "-o DIR" in refused("mapgen", "--buildings", 5, status=2)
    assert list(Path().iterdir()) == []


def test_an_earlier_modern_map_is_pointed_out():
    Path("town").mkdir()
    Path("town/map.gml").touch()
    assert "map.gml: warning: this belongs" in run("mapgen", "--buildings", 5, "-o", "town", "--overwrite").err
