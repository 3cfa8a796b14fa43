"""evacsim against a free walk through Seaside, Oregon, for scenario-validation(7). Run this file to print the table."""

import heapq
import json
import math
import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy
import pytest
from osgeo import gdal, ogr

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from harness import data, run  # noqa: E402

SPEED = 1.22
PEOPLE = 4502
STARTS = range(0, 2101, 300)
# From another script with the same rules as last_starts().
KNOWN = {0: 0, 600: 200, 1200: 879}


def shapes(name):
    source = ogr.Open(str(data(f"tsunami/seaside-{name}.shp")))
    return [[point[:2] for point in feature.geometry().GetPoints()] for feature in source.GetLayer()]


def last_starts():
    """For each person, who goes from the nearest point of a road by the shortest way to a shelter, and never turns."""
    raster = gdal.Open(str(data("tsunami/seaside-arrival.tif")))
    west, side, _, north, *_ = raster.GetGeoTransform()
    times = numpy.frombuffer(raster.ReadRaster(), numpy.int32).reshape(raster.RasterYSize, -1)
    roads = defaultdict(set)
    for line in shapes("roads"):
        for start, end in zip(line, line[1:]):
            points = [tuple(point) for point in numpy.linspace(start, end, int(math.dist(start, end) / 3) + 2).round(2)]
            for one, other in zip(points, points[1:]):
                roads[one].add(other)
                roads[other].add(one)
    points = list(roads)
    places = numpy.array(points) @ [1, 1j]

    def nearest(shape):
        return points[numpy.abs(places - complex(*shape[0])).argmin()]

    def arrival(x, y):
        row, column = math.floor((north - y) / side), math.floor((x - west) / side)
        is_wet = 0 <= row < times.shape[0] and 0 <= column < times.shape[1] and times[row, column] >= 0
        return times[row, column] if is_wet else math.inf

    last, frontier = {}, [(0, nearest(shelter), math.inf) for shelter in shapes("shelters")]
    while frontier:
        metres, point, due = heapq.heappop(frontier)
        if point not in last:
            last[point] = min(due, arrival(*point))
            for other in roads[point]:
                step = math.dist(point, other)
                heapq.heappush(frontier, (metres + step, other, last[point] - step / SPEED))
    return numpy.array([last[nearest(person)] for person in shapes("people")])


def compare():
    """The people whom each catches, for each of STARTS."""
    roads, people, shelters = (data(f"tsunami/seaside-{name}.shp") for name in ("roads", "people", "shelters"))
    run("mapconv", roads, "seaside", "--to", "legacy", "--population", people)
    run("gisini-gen", "-starttime", "12:00", "seaside", "-o", "gisini.txt")
    command = ["evacsim", "seaside", "--gisini", "gisini.txt", "--hazard", data("tsunami/seaside-arrival.tif"),
               "--shelters", shelters, "--who", "all", "--speed", SPEED]
    last = last_starts()
    for start in STARTS:
        report = json.loads(run(*command, "--reaction", start).out)
        assert (report["hazard"]["first_arrival"], report["metrics"]["people"]["mean"]) == (2160, PEOPLE)
        yield start, report["metrics"]["caught"]["mean"], int((last <= start).sum())


def test_the_share_caught_is_within_three_points():
    for start, caught, free in compare():
        assert caught == pytest.approx(KNOWN.get(start, free), abs=0.03 * PEOPLE), start
        assert free == pytest.approx(KNOWN.get(start, free), abs=0.003 * PEOPLE), start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for start, caught, free in compare():
            print(f"| {start} | {caught / PEOPLE:.1%} | {free / PEOPLE:.1%} |")
