scenario_library(formats_quake_raster PUBLIC scenario::quake PRIVATE scenario::formats_gdal scenario::formats_quake)
