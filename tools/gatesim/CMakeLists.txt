scenario_tool(gatesim
    scenario::formats_airport scenario::formats_checkpoints scenario::formats_field scenario::force_options scenario::process
    scenario::passenger_options scenario::study_options)
