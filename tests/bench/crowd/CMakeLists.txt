scenario_benchmark(crowd_steps scenario::crowd)
scenario_benchmark(wall_lookups scenario::crowd)
