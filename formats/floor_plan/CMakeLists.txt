scenario_library(formats_floor_plan WITHIN formats_gis PUBLIC scenario::layout PRIVATE scenario::formats_gdal scenario::formats_gis)
