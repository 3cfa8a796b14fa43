set(scenario_optimisation -O1)
scenario_add_folders()
