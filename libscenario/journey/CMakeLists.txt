# Programs find run_crowd() in scenario::crowd, so this module is part of that library.
scenario_folder_sources(sources)
target_sources(scenario_crowd PRIVATE ${sources})
