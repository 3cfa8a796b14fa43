scenario_library(force_options PUBLIC scenario::cli scenario::crowd)
