scenario_library(formats_gdal HOT PUBLIC scenario::layout scenario::formats_text PkgConfig::gdal)
