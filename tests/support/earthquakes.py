"""Faults and tables of buildings for quakesim, and the published equation to check it by."""

import json
import math
from pathlib import Path

from harness import rows, run

KM = 180 / math.pi / 6371  # In degrees of a great circle.


def boore(magnitude, km, vs30, source=0.4473):
    """Boore, Stewart, Seyhan and Atkinson (2014), in g."""
    excess = magnitude - 5.5
    source += 1.431 * excess + 0.05053 * excess**2 if excess <= 0 else -0.1662 * excess
    radius = math.hypot(km, 4.5)
    rock = math.exp(source + (-1.134 + 0.1917 * (magnitude - 4.5)) * math.log(radius) - 0.008088 * (radius - 1))
    slope = -0.15 * (math.exp(-0.00701 * (min(vs30, 760) - 360)) - math.exp(-0.00701 * 400))
    return rock * (vs30 / 760)**-0.6 * ((rock + 0.1) / 0.1)**slope


def write_rupture(*rings, name="rupture.json", **metadata):
    """By default the fault's eastern side runs along the meridian of Greenwich, across the equator."""
    rings = rings or [[(0, -0.1), (0, 0.1), (-0.1, 0.1), (-0.1, -0.1), (0, -0.1)]]
    geometry = {"type": "MultiPolygon", "coordinates": [[[[*corner, 5] for corner in ring] for ring in rings]]}
    Path(name).write_text(json.dumps({"type": "FeatureCollection", "metadata": {"mag": 6.5, "mech": "ALL", **metadata},
                                      "features": [{"type": "Feature", "geometry": geometry}]}, indent=1))
    return name


def write_points(*points, header="lon,lat,structure", name="points.csv"):
    Path(name).write_text(header + "\n" + "".join(",".join(map(str, point)) + "\n" for point in points))
    return name


def by_building(*options, exposure="points.csv"):
    return rows(run("quakesim", "--exposure", exposure, "--format", "buildings", *options).out)


def accelerations(*options, **more):
    return [float(row["pga"]) for row in by_building("--replications", 1, *options, **more)]
