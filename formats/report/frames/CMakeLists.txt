scenario_library(formats_frames PUBLIC scenario::layout scenario::formats_text
    PRIVATE scenario::formats_layout)
