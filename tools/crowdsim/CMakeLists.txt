scenario_tool(crowdsim scenario::force_options scenario::study_options scenario::town_options scenario::formats_crowd
    scenario::formats_field)
