scenario_library(quake PUBLIC scenario::population scenario::study)
