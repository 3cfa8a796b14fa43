scenario_library(formats_gdal PUBLIC scenario::layout PkgConfig::gdal)
