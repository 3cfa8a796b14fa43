scenario_library(checkpoints PUBLIC scenario::airport)
