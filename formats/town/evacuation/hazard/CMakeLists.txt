scenario_library(formats_hazard PUBLIC scenario::evacuation scenario::formats_text
    PRIVATE scenario::formats_gdal scenario::formats_gis scenario::formats_table)
