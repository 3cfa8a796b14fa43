scenario_library(formats_population PUBLIC scenario::population scenario::formats_text PRIVATE scenario::formats_town_picture)
