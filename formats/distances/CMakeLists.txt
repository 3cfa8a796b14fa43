scenario_library(formats_distances PUBLIC scenario::airport scenario::formats_table)
