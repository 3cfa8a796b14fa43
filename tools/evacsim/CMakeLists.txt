scenario_tool(evacsim scenario::formats_gis scenario::formats_hazard scenario::formats_quake_raster
    scenario::study_options scenario::town_options)
