scenario_tool(flightgen scenario::schedule_options scenario::formats_field)
