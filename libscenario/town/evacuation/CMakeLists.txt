scenario_library(evacuation PUBLIC scenario::journey scenario::quake)
