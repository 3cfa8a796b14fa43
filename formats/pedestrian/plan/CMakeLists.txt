scenario_library(formats_plan PUBLIC scenario::layout PRIVATE scenario::formats_gdal scenario::formats_gis)
