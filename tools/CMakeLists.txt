set(scenario_optimisation -Og)
scenario_add_folders()
