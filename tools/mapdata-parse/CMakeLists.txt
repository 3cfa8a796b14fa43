scenario_tool(mapdata-parse scenario::formats_mapdata scenario::formats_rescue)
