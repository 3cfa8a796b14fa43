scenario_tool(quakesim scenario::formats_quake scenario::formats_quake_raster scenario::formats_rescue scenario::formats_table
    scenario::study_options scenario::town_options)
