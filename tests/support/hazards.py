"""Rasters of arrival times."""

import numpy
from osgeo import gdal

NEVER = -9999


def write_raster(times, west, north, side, unit="", name="", crs="", path="arrival.tif"):
    """`times` are rows from the north. Gives evacsim's option."""
    times = numpy.atleast_2d(numpy.asarray(times, dtype=numpy.float64))
    raster = gdal.GetDriverByName("GTiff").Create(path, *times.shape[::-1], 1, gdal.GDT_Float64)
    across, down = side if isinstance(side, tuple) else (side, side)
    raster.SetGeoTransform([west, across, 0, north, 0, -down])
    raster.SetProjection(crs)
    band = raster.GetRasterBand(1)
    band.WriteRaster(0, 0, *times.shape[::-1], times.tobytes())
    band.SetNoDataValue(NEVER)
    band.SetUnitType(unit)
    band.SetDescription(name)
    return "--hazard", path
