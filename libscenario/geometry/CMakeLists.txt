scenario_library(geometry PUBLIC scenario::core)
