scenario_library(formats_layout PUBLIC scenario::layout scenario::formats_table)
