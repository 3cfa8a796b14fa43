"""layoutgen on the 149-megapixel Luton pictures, beside decoding alone, and on plans of two sizes."""

import itertools
import json
import math
from pathlib import Path

from measure import DATA, figure, has_data, measure

LUTON_OBJECTS = (
    "248,206,204 restaurant;218,232,252 shop;213,232,212 general;225,213,231 services;204,204,204 route;"
    "245,245,245 checkin;204,0,204 toilets nofill;153,255,255 info;0,76,153 rest-space nofill"
)
UNUSED = [f"{r},{g},{b} unused-{r}-{g}-{b}" for r, g, b in itertools.product(range(20, 255, 32), repeat=3)]


def rectangle(kind: str, x: float, y: float, width: float, height: float) -> dict[str, object]:
    ring = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
    return {"type": "Feature", "properties": {"kind": kind}, "geometry": {"type": "Polygon", "coordinates": [ring]}}


def hall_seconds(kind: str, beside: str, count: int) -> float:
    """A square hall with rows of areas of one kind. A small one of another kind lies across a side of each."""
    side = math.ceil(math.sqrt(count))
    features = [rectangle("floor", -3, -3, 6 * side + 6, 6 * side + 6), rectangle("exit", -2, -2, 1, 1)]
    for i in range(count):
        x, y = 6 * (i % side), 6 * (i // side)
        features += [rectangle(kind, x, y, 4, 4), rectangle(beside, x + 1.5, y - 0.5, 1, 1)]
    Path("hall.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return measure("layoutgen", "hall.geojson", "--threads", 1).cpu_seconds


def main() -> None:
    for name, *kinds in (("seating areas with columns", "seating", "obstacle"), ("rooms with doors", "room", "door")):
        figure(f"4,000 {name}, times 400", hall_seconds(*kinds, 4000) / hall_seconds(*kinds, 400), at_most=15)
    for name, most in (("luton.png", 1.5), ("luton-q90.jpg", 3)):
        if not has_data(f"airport/{name}"):
            continue
        picture = DATA / "airport" / name
        decoding = measure("decode_picture", picture)
        figure(f"{name}: decoding alone, s", decoding.seconds)
        for extra in (UNUSED[:0], UNUSED):
            cost = measure("layoutgen", picture, "--objects", ";".join([LUTON_OBJECTS, *extra]))
            assert len(json.loads(cost.out)["gates"]["ids"]) == 29
            run = f"{name}, {12 + len(extra)} legend entries"
            figure(f"{run}: whole run, s", cost.seconds)
            figure(f"{run}: time over decoding alone", cost.seconds / decoding.seconds, at_most=most)
            figure(f"{run}: memory, MB", cost.megabytes, at_most=400)


if __name__ == "__main__":
    main()
