"""Small OpenStreetMap files, drawn in metres, and what mapconv makes of them."""

import heapq
import json
import math
from collections import defaultdict
from pathlib import Path
from xml.sax.saxutils import quoteattr

from harness import rows, run
from map_checks import check_kernel_rules, read_legacy

# On UTM zone 31's central meridian at the equator, a degree is this many of the grid's metres.
EAST_METRES, NORTH_METRES = 111_319.49 * 0.9996, 110_574.27 * 0.9996


def corners(x, y, width=10, depth=10):
    return [(x, y), (x + width, y), (x + width, y + depth), (x, y + depth), (x, y)]


class Extract:
    """Points at one place are one node, unless a third value tells them apart."""

    def __init__(self):
        self.ids, self.elements = {}, []

    def add(self, kind, tags, **rest):
        self.elements.append({"type": kind, "id": len(self.elements) + 1, "tags": tags, **rest})
        return self.elements[-1]

    def node(self, point, **tags):
        if point not in self.ids:
            lon, lat = round(3 + point[0] / EAST_METRES, 7), round(0.01 + point[1] / NORTH_METRES, 7)
            self.ids[point] = self.add("node", tags, lon=lon, lat=lat)["id"]
        return self.ids[point]

    def way(self, points, **tags):
        nodes = [self.node(point) for point in points]
        return self.add("way", {key.replace("__", ":"): str(value) for key, value in tags.items()}, nodes=nodes)

    def multipolygon(self, outer, inner=(), **tags):
        members = [{"type": "way", "ref": self.way(way)["id"], "role": "outer"} for way in outer]
        members += [{"type": "way", "ref": self.way(way)["id"], "role": "inner"} for way in inner]
        return self.add("relation", {"type": "multipolygon", **tags}, members=members)

    def omit(self, *points):
        self.elements = [each for each in self.elements if each["id"] not in map(self.ids.get, points)]


def name(element):
    return f"{element['type']}/{element['id']}"


def as_xml(elements):
    def tag(word, values, inside=""):
        plain = "".join(f" {key}={quoteattr(str(v))}" for key, v in values.items() if not isinstance(v, (list, dict)))
        return f"<{word}{plain}>{inside}</{word}>\n"

    def points(way):
        ids = [{"ref": id_} for id_ in way.get("nodes", [])]
        places = way.get("geometry", [{}] * len(ids))
        return "".join(tag("nd", id_ | place) for id_, place in zip(ids or [{}] * len(places), places))

    def element(each):
        inside = points(each) + "".join(tag("member", member, points(member)) for member in each.get("members", []))
        inside += "".join(tag("tag", {"k": key, "v": value}) for key, value in each.get("tags", {}).items())
        return tag(each["type"], each, inside)

    return f'<?xml version="1.0"?>\n<osm version="0.6">\n{"".join(map(element, elements))}</osm>\n'


def as_json(elements):
    return json.dumps({"version": 0.6, "elements": elements})


def table(path):
    return rows(Path(path).read_text())


def convert(extract, *options):
    """Writes the map to `town`, and gives its nodes, roads and buildings."""
    Path("place.osm").write_text(as_xml(extract.elements))
    run("mapconv", "place.osm", "town", "--to", "legacy", "--overwrite", *options)
    check_kernel_rules(*read_legacy("town"))
    return read_legacy("town")


def reasons(element, action):
    return [r["reason"] for r in table("town/report.csv") if (r["source"], r["action"]) == (name(element), action)]


def walks(nodes, roads, start):
    """Dijkstra's distances to every node that `roads` reach."""
    links = defaultdict(list)
    for head, tail in (road.ends for road in roads):
        links[head].append(tail)
        links[tail].append(head)
    found, pending = {}, [(0, start)]
    while pending:
        length, at = heapq.heappop(pending)
        if at not in found:
            found[at] = length
            for other in links[at]:
                heapq.heappush(pending, (length + math.dist(nodes[at].at, nodes[other].at), other))
    return found
