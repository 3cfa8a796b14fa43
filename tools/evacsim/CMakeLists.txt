scenario_tool(evacsim scenario::study_options scenario::town_options)
