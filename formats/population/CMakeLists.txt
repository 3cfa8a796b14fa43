scenario_library(formats_population WITHIN formats_town_picture PUBLIC scenario::population scenario::formats_text PRIVATE scenario::formats_town_picture)
