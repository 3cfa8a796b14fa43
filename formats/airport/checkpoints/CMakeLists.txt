scenario_library(formats_checkpoints PUBLIC scenario::checkpoints scenario::formats_schedule)
