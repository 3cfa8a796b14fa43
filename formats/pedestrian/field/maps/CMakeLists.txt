scenario_library(formats_field_maps PUBLIC scenario::field PRIVATE scenario::formats_gdal)
