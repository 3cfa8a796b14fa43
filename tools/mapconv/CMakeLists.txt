scenario_tool(mapconv scenario::formats_gis)
