"""Shaking as USGS publishes it."""

import gzip
import json
import math
import struct
import zipfile
from pathlib import Path

import pytest
from earthquakes import accelerations, write_points
from harness import data, refused, run

# Three nodes from west to east in each of two rows, the northern first, in percent of g.
FIELD = [10, 20, 30, 40, 50, 60]
THIRD = 1 / 3


def write_grid(fields=("PGA", "MMI"), unit="pctg", west=134.0):
    def east(steps):
        return f"{(west + steps * THIRD + 180) % 360 - 180:.4f}"

    names = ["LON", "LAT", *fields]
    nodes = [[east(i % 3), 34.5 - i // 3 / 2, *(pga if name == "PGA" else 7.5 for name in fields)]
             for i, pga in enumerate(FIELD)]
    Path("grid.xml").write_text(
        '<shakemap_grid xmlns="http://earthquake.usgs.gov/eqcenter/shakemap">\n'
        f'<grid_specification lon_min="{east(0)}" lat_min="34" lon_max="{east(2)}" lat_max="34.5" '
        'nominal_lon_spacing="0.3" nominal_lat_spacing="0.5" nlon="3" nlat="2"/>\n'
        + "".join(f'<grid_field index="{i + 1}" name="{name}" units="{unit}"/>' for i, name in enumerate(names))
        + "\n<grid_data>\n" + "".join(" ".join(map(str, node)) + "\n"
                                      for node in nodes) + "</grid_data></shakemap_grid>")
    return "grid.xml"


def write_flt(name="pga_mean", order="LSBFIRST"):
    Path(f"{name}.flt").write_bytes(struct.pack("<6f" if order == "LSBFIRST" else ">6f",
                                                *(math.log(pga / 100) for pga in FIELD)))
    Path(f"{name}.hdr").write_text(f"BYTEORDER {order}\nLAYOUT BIL\nNROWS 2\nNCOLS 3\nNBANDS 1\nNBITS 32\n"
                                   "BANDROWBYTES  12.0\nTOTALROWBYTES  12.0\n"
                                   f"PIXELTYPE FLOAT\nULXMAP 134\nULYMAP 34.5\nXDIM {THIRD}\nYDIM 0.5\n"
                                   "NODATA 999.0\n")
    return f"{name}.flt"


def write_zip(*layers):
    with zipfile.ZipFile("raster.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for layer in layers:
            archive.write(write_flt(layer))
            archive.write(f"{layer}.hdr")
    return "raster.zip"


def packed_grid():
    Path("grid.xml.gz").write_bytes(gzip.compress(Path(write_grid()).read_bytes()))
    return "grid.xml.gz"


def changed(name, old, new):
    Path(name).write_bytes(Path(name).read_bytes().replace(old, new))
    return name


def write_sites(west=134.0):
    """Each is nearest to one node, and almost half a step from it."""
    write_points(*[((west + (i % 3 - 0.48) * THIRD + 180) % 360 - 180, 34.5 - (i // 3 + 0.48) / 2, "W1")
                   for i in range(6)])


@pytest.mark.parametrize("write", [
    write_grid, lambda: write_grid(("MMI", "PGV", "PGA"), "%g"), packed_grid, write_flt,
    lambda: write_flt(order="MSBFIRST"),
    lambda: write_zip("mmi_mean", "pga_std", "pga_mean", "pgv_mean", "psa0p3_mean")],
    ids=["version 3.5", "version 4", "packed", "flt", "big-endian", "raster.zip"])
def test_each_building_takes_its_nearest_node(write):
    write_sites()
    assert accelerations("--shaking", write()) == pytest.approx([pga / 100 for pga in FIELD], rel=1e-5)


def test_a_grid_may_cross_the_date_line():
    write_sites(179.7)
    assert accelerations("--shaking", write_grid(west=179.7)) == pytest.approx([pga / 100 for pga in FIELD], rel=1e-5)


def cut_flt():
    Path("pga_mean.flt").write_bytes(Path(write_flt()).read_bytes()[:-4])
    return "pga_mean.flt"


def lone_flt():
    write_flt()
    Path("pga_mean.hdr").unlink()
    return "pga_mean.flt"


@pytest.mark.parametrize("write, message", [
    (lambda: write_grid(("MMI", "STDPGA")),
     "grid.xml:4: error: this grid has no field PGA, only LON, LAT, MMI and STDPGA"),
    (lambda: changed(write_grid(), b"134.6667 34.0 60 7.5\n", b""),
     "has 5 nodes, but its grid_specification gives 3 by 2"),
    (lambda: changed(write_grid(), b"134.3333 34.5 20 7.5\n", b""),
     "grid.xml:6: error: this node is at 134.6667, 34.5"),
    (lambda: changed(write_grid(), b" 30 ", b" x "), "grid.xml:7: error: 'x' is not a number"),
    (lambda: changed(write_grid(), b" 30 ", b" nan "), "no value for 1 of the 6 buildings: 3"),
    (lambda: write_grid(unit="cms"), "not a known unit"),
    (lambda: write_grid(west=10), "misses the map"),
    (lambda: write_flt("pga_std"), "uncertainty"),
    (lambda: write_flt("mmi_mean"), "intensity"),
    (lambda: write_flt("renamed"), "pga_mean.flt"),
    (cut_flt, "has 20 bytes, but its .hdr file describes 24"),
    (lone_flt, "keep the .hdr file"),
    (lambda: write_zip("mmi_mean", "pga_std"), "has no raster of PGA: it has mmi_mean.flt and pga_std.flt"),
])
def test_a_bad_shakemap_is_refused_with_the_cause(write, message):
    write_sites()
    assert message in refused("quakesim", "--exposure", "points.csv", "--shaking", write())


def test_swapped_coordinates_are_named():
    write_points((34.2, 13.2, "W1"))
    assert "swapped" in refused("quakesim", "--exposure", "points.csv", "--shaking", write_grid(west=13))


def test_a_missing_minus_is_named():
    write_points((122.3, 34.2, "W1"))
    message = refused("quakesim", "--exposure", "points.csv", "--shaking", write_grid(west=-122.5))
    assert "lie at x 122.3 " in message and "west and south are negative" in message


def test_west_oakland_under_loma_prieta():
    run("mapconv", data("osm/west-oakland.osm"), "town", "--to", "legacy")
    Path("town/mapdata.txt").write_text("civilian_num 100\n")
    run("gisini-gen", "-starttime", "17:04", "town", "-o", "gisini.txt")
    report = run("quakesim", "town", "--gisini", "gisini.txt", "--shaking", data("earthquake/loma-prieta-grid.xml")).out
    assert json.loads(report)["pga"]["mean"] == pytest.approx(0.217, rel=0.05)
