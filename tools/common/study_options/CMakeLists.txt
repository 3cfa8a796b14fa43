scenario_library(study_options PUBLIC scenario::cli scenario::formats_study)
