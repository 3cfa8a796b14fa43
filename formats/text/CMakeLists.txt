find_library(CSV_LIBRARY csv REQUIRED)
scenario_library(formats_text
    PUBLIC scenario::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE Boost::headers ${CSV_LIBRARY})
