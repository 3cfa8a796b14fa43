scenario_tool(gateopt
    scenario::cbc scenario::formats_assignment scenario::formats_field
    scenario::passenger_options)
