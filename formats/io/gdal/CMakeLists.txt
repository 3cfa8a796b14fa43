scenario_library(formats_gdal PUBLIC scenario::layout scenario::formats_text PkgConfig::gdal)
