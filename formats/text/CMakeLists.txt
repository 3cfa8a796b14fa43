scenario_library(formats_text
    PUBLIC scenario::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE $<BUILD_INTERFACE:Boost::headers>)
