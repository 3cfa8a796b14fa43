find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
scenario_library(formats_text
    PUBLIC scenario::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE Iconv::Iconv LibArchive::LibArchive $<BUILD_INTERFACE:Boost::headers>)
