scenario_library(formats_text
    PUBLIC scenario::core
    PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
