scenario_library(formats_checkpoints WITHIN formats_airport PUBLIC scenario::airport scenario::formats_schedule)
