scenario_benchmark(crowd_steps scenario::crowd)
scenario_benchmark(wall_lookups scenario::crowd)
scenario_benchmark(crowd_trials scenario::formats_crowd scenario::formats_field)
