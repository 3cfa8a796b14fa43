scenario_library(formats_airport PUBLIC scenario::airport scenario::formats_text PRIVATE scenario::formats_frames)
