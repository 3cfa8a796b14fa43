scenario_benchmark(crowd_steps scenario::crowd)
