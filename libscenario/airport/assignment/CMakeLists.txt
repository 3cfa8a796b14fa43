scenario_library(assignment PUBLIC scenario::airport)
add_subdirectory(cbc)
