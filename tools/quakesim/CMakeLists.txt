scenario_tool(quakesim scenario::formats_damage scenario::formats_quake scenario::formats_rescue scenario::formats_table
    scenario::study_options)
