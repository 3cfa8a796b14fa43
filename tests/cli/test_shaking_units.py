"""A raster's band says what its numbers are."""

import json
import math
import struct
from pathlib import Path

import pytest
from harness import refused, run
from osgeo import gdal
from streets import write_line

QUAKE = ["quakesim", "line", "--gisini", "gisini.txt", "--shaking", "shaking.tif", "--replications", 1]


def write_raster(here, elsewhere, unit="", name=""):
    """The map lies in the first of two cells."""
    write_line("line", (100, 4))
    Path("gisini.txt").write_text("Civilian=200\n")
    raster = gdal.GetDriverByName("GTiff").Create("shaking.tif", 2, 1, 1, gdal.GDT_Float64)
    raster.SetGeoTransform([-500, 1000, 0, 500, 0, -1000])
    band = raster.GetRasterBand(1)
    band.WriteRaster(0, 0, 2, 1, struct.pack("2d", here, elsewhere))
    band.SetUnitType(unit)
    band.SetDescription(name)


@pytest.mark.parametrize("value, unit, name", [
    (0.04, "", ""), (0.04, "", "PGA (median)"),
    (4, "%g", ""), (4, "", "PGA (%g)"), (0.04 * 9.80665, "m/s2", ""), (4 * 9.80665, "gal", ""),
    (math.log(0.04), "ln(g)", "pga_mean")])
def test_a_stated_unit_is_converted(value, unit, name):
    write_raster(value, value, unit, name)
    assert json.loads(run(*QUAKE).out)["pga"]["max"] == pytest.approx(0.04, abs=1e-4)


@pytest.mark.parametrize("band, cause", [
    ((4, 62), "states no unit"), ((0.18, -2), "states no unit"), ((4.4, 4.9, "", "MMI"), "intensity"),
    ((1, 1, "cm/s"), "not a known unit")])
def test_a_band_that_cannot_be_acceleration_is_refused(band, cause):
    write_raster(*band)
    assert cause in refused(*QUAKE)


def test_very_hard_shaking_gets_a_warning():
    write_raster(3, 3, "g")
    assert "few earthquakes shake so hard" in run(*QUAKE).err
