scenario_library(process PUBLIC scenario::core)
