scenario_library(study_options PUBLIC scenario::cli scenario::formats_study PRIVATE scenario::formats_table)
