scenario_library(assignment PUBLIC scenario::airport)
