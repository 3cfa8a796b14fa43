scenario_library(process WITHIN cli PUBLIC scenario::core)
