scenario_library(journey PUBLIC scenario::crowd)
