scenario_tool(mapgen scenario::formats_rescue)
