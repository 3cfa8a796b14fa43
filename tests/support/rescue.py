"""A decoder of legacy maps that shares nothing with the product, and small maps and censuses for tests."""

import struct
from pathlib import Path

from harness import SOURCE

TOWN = SOURCE / "maps" / "town"


def records(path, decode):
    raw = Path(path).read_bytes()
    values = iter(struct.unpack(f"<{len(raw) // 4}i", raw))

    def take(count):
        return [next(values) for _ in range(count)]

    found = dict(decode(take) for _ in range(take(4)[3]))
    assert next(values, None) is None
    return found


def node(take):
    _, ident, x, y, count = take(5)
    return ident, {"at": (x, y), "edges": take(1 + 7 * count)[:count]}


def road(take):
    v = take(17)
    return v[1], {"head": v[2], "tail": v[3], "length": v[4], "width": v[10], "lanes": (v[14], v[15])}


def building(take):
    v = take(10)
    entrances = take(v[9])
    _, _, area, code, count = take(5)
    flat = take(2 * count)
    outline = list(zip(flat[::2], flat[1::2]))
    return v[1], {"floors": v[4], "entrances": entrances, "area": area, "code": code, "outline": outline}


def load(folder):
    """Nodes, roads and buildings, each by ID."""
    return [records(Path(folder) / f"{kind.__name__}.bin", kind) for kind in (node, road, building)]


def write_street(folder, length=100, width=4, floors=1):
    """A straight street of two roads, 11 and 12, with building 21 at its west end and building 22 at its east."""
    xs = [0, length * 500, length * 1000]
    edges = [[11, 21], [11, 12], [12, 22]]
    nodes = [[24 + 56, i + 1, xs[i], 0, 2, *edges[i], *[0] * 13] for i in range(3)]
    roads = [[64, 11 + i, i + 1, i + 2, length * 500, 0, 0, 0, 0, 0, width * 1000, 0, 0, 0, 1, 1, 0] for i in range(2)]
    buildings = []
    for ident, door, x in ((21, 1, -10000), (22, 3, xs[2])):
        ring = [x, -5000, x + 10000, -5000, x + 10000, 5000, x, 5000, x, -5000]
        buildings.append([104, ident, x + 5000, 0, floors, 0, 0, 0, 0, 1, door, 0, 10000, 10000 * floors, 0, 5, *ring])
    Path(folder).mkdir()
    for name, table in (("node", nodes), ("road", roads), ("building", buildings)):
        values = [0, 0, 0, len(table)] + [value for record in table for value in record]
        (Path(folder) / f"{name}.bin").write_bytes(struct.pack(f"<{len(values)}i", *values))


def census(people, *rules, indoors=50, more=""):
    """The text of a mapdata.txt whose rules begin on line 2."""
    lines = ["set_allocation", *rules, "end_set_allocation", f"civilian_num {people}", more]
    return "\n".join(lines + ["interior_ratios " + ", ".join([str(indoors)] * 96), ""])
