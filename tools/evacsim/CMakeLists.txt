scenario_tool(evacsim scenario::formats_gis scenario::formats_hazard scenario::study_options scenario::town_options)
