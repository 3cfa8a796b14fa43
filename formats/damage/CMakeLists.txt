scenario_library(formats_damage HOT PUBLIC scenario::damage scenario::formats_text PRIVATE scenario::formats_table)
