scenario_library(formats_airport PUBLIC scenario::checkpoints scenario::formats_study PRIVATE scenario::formats_frames scenario::formats_page scenario::formats_schedule)
