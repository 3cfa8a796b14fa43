scenario_library(evacuation PUBLIC scenario::crowd scenario::damage)
