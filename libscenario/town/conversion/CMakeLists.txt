scenario_library(conversion PUBLIC scenario::town)
