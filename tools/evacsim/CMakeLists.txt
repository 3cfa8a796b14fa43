scenario_tool(evacsim scenario::study_options scenario::formats_quake scenario::formats_evacuation
    scenario::formats_rescue scenario::formats_table)
