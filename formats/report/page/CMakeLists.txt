scenario_library(formats_page PUBLIC scenario::geometry scenario::formats_text)
