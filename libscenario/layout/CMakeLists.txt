scenario_library(layout PUBLIC scenario::geometry)
