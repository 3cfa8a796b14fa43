scenario_library(town_options
    PUBLIC scenario::cli scenario::formats_evacuation scenario::formats_rescue scenario::formats_table
    PRIVATE scenario::formats_gis scenario::formats_quake scenario::formats_mapdata)
