scenario_library(schedule PUBLIC scenario::core)
