scenario_library(formats_frames PUBLIC scenario::layout scenario::formats_text
    PRIVATE scenario::formats_layout nlohmann_json::nlohmann_json)
