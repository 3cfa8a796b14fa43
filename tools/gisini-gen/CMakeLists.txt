scenario_tool(gisini-gen scenario::formats_mapdata scenario::formats_rescue)
