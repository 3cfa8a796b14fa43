scenario_library(damage PUBLIC scenario::population scenario::study)
