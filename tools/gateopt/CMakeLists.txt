scenario_tool(gateopt scenario::assignment scenario::cbc scenario::schedule_options scenario::formats_field)
