scenario_library(formats_gis PUBLIC scenario::conversion scenario::formats_rescue PRIVATE scenario::formats_gdal)
