scenario_library(town PUBLIC scenario::geometry)
