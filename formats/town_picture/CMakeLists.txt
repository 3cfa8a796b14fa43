scenario_library(formats_town_picture PUBLIC scenario::town scenario::formats_text)
