"""CAD drawings for layoutgen, and what a layout holds in the coordinates of its plan."""

import json
from pathlib import Path

from harness import rows, run
from shapely.affinity import affine_transform
from shapely.geometry import Polygon

EAST, NORTH = 500_000, 5_000_000


def placed(layout, outline, holes=()):
    """In the plan's coordinates, from EAST, NORTH if it has a CRS."""
    x, a, b, y, c, d = layout["geotransform"]
    x, y = (x - EAST, y - NORTH) if "crs" in layout else (x, y)
    return affine_transform(Polygon(outline, holes), [a, b, c, d, x, y])


def floor(layout):
    return placed(layout, layout["contour"], layout["holes"])


def walks(layout):
    table = rows(run("pathfield", "--format", "distances", "--cost", "plain", stdin=json.dumps(layout)).out)
    return {(row["from"], row["to"]): float(row["metres"]) for row in table if row["metres"]}


def levels(layout):
    """By their names, each as a layout of its own."""
    return {level["level"]: {**layout, **level} for level in layout["levels"]}


def links(layout):
    """The kind, levels and direction of each, and its ends in the plan's coordinates."""
    return [(link["kind"], link.get("levels"), link["direction"],
             [tuple(map(round, end)) for end in placed(layout, link["ends"] * 2).exterior.coords[:2]])
            for link in layout.get("links", [])]


def entity(kind, layer, *groups):
    """A DXF entity is a list of group codes, each with its value."""
    return [(0, kind), (8, layer), *groups]


def corners(points):
    return [group for x, y in points for group in ((10, x), (20, y))]


def polyline(layer, points, *groups, closed=False):
    return entity("LWPOLYLINE", layer, (90, len(points)), (70, int(closed)), *groups, *corners(points))


def outline(layer, shape, *groups):
    return polyline(layer, shape.exterior.coords[:-1], *groups, closed=True)


def segment(layer, start, end):
    return entity("LINE", layer, *zip((10, 20, 30), start), *zip((11, 21, 31), end))


def hatch(layer, *shapes):
    loops = [group for shape in shapes for ring in [shape.exterior.coords[:-1]]
             for group in ((92, 3), (72, 0), (73, 1), (93, len(ring)), *corners(ring), (97, 0))]
    return entity("HATCH", layer, (2, "SOLID"), (70, 1), (91, len(shapes)), *loops)


def text(layer, x, y, words):
    return entity("TEXT", layer, (10, x), (20, y), (40, 0.3), (1, words))


def insert(layer, name, x, y, *groups):
    return entity("INSERT", layer, (2, name), (10, x), (20, y), *groups)


def dxf(*entities, units=6, blocks={}, encoding="utf-8"):
    groups = [(0, "SECTION"), (2, "HEADER"), (9, "$INSUNITS"), (70, units), (0, "ENDSEC")]
    groups += [(0, "SECTION"), (2, "BLOCKS")]
    for name, parts in blocks.items():
        groups += [(0, "BLOCK"), (2, name), *sum(parts, []), (0, "ENDBLK")]
    groups += [(0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES"), *sum(entities, []), (0, "ENDSEC"), (0, "EOF")]
    Path("plan.dxf").write_bytes("".join(f"{code:3}\r\n{value}\r\n" for code, value in groups).encode(encoding))
    return "plan.dxf"
