scenario_tool(crowdsim scenario::force_options scenario::formats_crowd scenario::formats_field
    scenario::formats_evacuation scenario::formats_rescue)
