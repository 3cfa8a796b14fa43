scenario_library(formats_text HOT
    PUBLIC scenario::core
    PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
