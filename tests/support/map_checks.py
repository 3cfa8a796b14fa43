"""Independent readers and checks for what mapconv writes, and small GIS files to give it."""

import json
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from types import SimpleNamespace

from rescue import load
from shapely.geometry import LineString, Point, Polygon, box
from shapely.ops import unary_union

GML = "{http://www.opengis.net/gml}"
RCR = "{urn:roborescue:map:gml}"
HREF = "{http://www.w3.org/1999/xlink}href"
EAST, NORTH = 500_000, 6_000_000


def read_legacy(folder):
    """Nodes, roads and buildings by ID, in metres."""
    nodes, roads, buildings = load(folder)

    def metres(point):
        return point[0] / 1e3, point[1] / 1e3

    def building(floors, entrances, area, code, outline):
        shape = Polygon(map(metres, outline))
        return SimpleNamespace(floors=floors, entrances=entrances, area=area / 100, material=code, shape=shape)

    def road(head, tail, width, lanes, **_):
        return SimpleNamespace(ends=[head, tail], width=width / 1e3, lanes=lanes)

    return (
        {id_: SimpleNamespace(at=metres(node["at"]), edges=node["edges"]) for id_, node in nodes.items()},
        {id_: road(**fields) for id_, fields in roads.items()},
        {id_: building(**fields) for id_, fields in buildings.items()},
    )


def reached(start, neighbours):
    seen, pending = {start}, [start]
    while pending:
        new = set(neighbours(pending.pop())) - seen
        seen |= new
        pending += new
    return seen


def check_kernel_rules(nodes, roads, buildings):
    links = {id_: road.ends for id_, road in roads.items()} | {id_: b.entrances for id_, b in buildings.items()}
    assert len({*nodes, *roads, *buildings}) == len(nodes) + len(roads) + len(buildings)
    assert {(id_, end) for id_, ends in links.items() for end in ends} == {
        (edge, id_) for id_, node in nodes.items() for edge in node.edges
    }
    assert all(road.lanes[0] == road.lanes[1] >= 1 for road in roads.values())
    links |= {id_: node.edges for id_, node in nodes.items()}
    assert reached(next(iter(nodes)), links.get) == set(links)


def check_entrances(nodes, roads, buildings, passages=0):
    """Each entrance ends at its building's wall. But for so many passages, its last stretch crosses no building."""
    shapes = [building.shape for building in buildings.values()]
    assert all(shape.is_valid for shape in shapes)
    bounds = [shape.bounds for shape in shapes]
    for building in buildings.values():
        door = nodes[building.entrances[0]]
        assert building.shape.distance(Point(door.at)) < 0.1
        for road in (roads[edge] for edge in door.edges if edge in roads):
            way = LineString([nodes[end].at for end in road.ends])
            x0, y0, x1, y1 = way.bounds
            near = (s for s, b in zip(shapes, bounds) if b[0] <= x1 and b[2] >= x0 and b[1] <= y1 and b[3] >= y0)
            passages -= any(way.intersects(shape) for shape in near)
    assert passages >= 0


def read_gml(folder):
    """Shapes by ID. Each side is its edge's ID, its two ends and its neighbour."""
    root = ElementTree.parse(Path(folder) / "map.gml").getroot()
    points = {
        node.get(GML + "id"): tuple(map(float, node.findtext(f".//{GML}coordinates").split(",")))
        for node in root.iter(GML + "Node")
    }
    edges = {
        edge.get(GML + "id"): {end.get("orientation"): points[end.get(HREF)[1:]] for end in edge}
        for edge in root.iter(GML + "Edge")
    }
    shapes = {}
    for kind in ("building", "road"):
        for element in root.iter(RCR + kind):
            sides = []
            for side in element.iter(GML + "directedEdge"):
                edge, neighbour = side.get(HREF)[1:], side.get(RCR + "neighbour")
                ends = [edges[edge][sign] for sign in ("-+" if side.get("orientation") == "+" else "+-")]
                sides.append(SimpleNamespace(edge=edge, ends=ends, neighbour=neighbour and int(neighbour)))
            polygon = Polygon([side.ends[0] for side in sides])
            shapes[int(element.get(GML + "id"))] = SimpleNamespace(kind=kind, sides=sides, polygon=polygon)
    return shapes


def check_gml(shapes):
    sides = [(id_, side.edge, side.neighbour) for id_, shape in shapes.items() for side in shape.sides]
    openings = {side for side in sides if side[2] is not None}
    assert openings == {(other, edge, id_) for id_, edge, other in openings}
    for shape in shapes.values():
        assert shape.polygon.is_valid and shape.polygon.contains(shape.polygon.centroid)
        if shape.kind == "building":
            doors = [side for side in shape.sides if side.neighbour is not None]
            assert doors and all(LineString(door.ends).length >= 1 for door in doors)
            assert all(shapes[door.neighbour].kind == "road" for door in doors)
    polygons = [shape.polygon for shape in shapes.values()]
    assert sum(polygon.area for polygon in polygons) - unary_union(polygons).area < 1e-4

    def neighbours(id_):
        return [side.neighbour for side in shapes[id_].sides if side.neighbour is not None]

    assert reached(next(iter(shapes)), neighbours) == set(shapes)


def street(*points, **tags):
    return LineString(points), tags


def house(x, y, width=10, depth=10, **tags):
    return box(x, y, x + width, y + depth), tags


def write_geojson(path, *features, crs="EPSG::32635"):
    """Shapes and their tags, in metres from EAST, NORTH."""

    def shifted(item):
        return [item[0] + EAST, item[1] + NORTH] if isinstance(item[0], float) else [shifted(part) for part in item]

    document = {"type": "FeatureCollection", "features": []}
    if crs:
        document["crs"] = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:{crs}"}}
    for shape, tags in features:
        geometry = {"type": shape.geom_type, "coordinates": shifted(shape.__geo_interface__["coordinates"])}
        document["features"].append({"type": "Feature", "properties": tags, "geometry": geometry})
    Path(path).write_text(json.dumps(document))
    return path
