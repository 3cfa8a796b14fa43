scenario_add_folders()
