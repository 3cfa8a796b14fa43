scenario_tool(gatesim
    scenario::formats_airport scenario::formats_field scenario::force_options scenario::process
    scenario::schedule_options scenario::study_options)
