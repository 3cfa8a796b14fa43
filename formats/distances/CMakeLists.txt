scenario_library(formats_distances WITHIN formats_airport PUBLIC scenario::airport scenario::formats_table)
