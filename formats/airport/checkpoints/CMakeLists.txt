scenario_library(formats_checkpoints PUBLIC scenario::airport scenario::formats_schedule)
