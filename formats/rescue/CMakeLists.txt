find_package(EXPAT REQUIRED)
scenario_library(formats_rescue PUBLIC scenario::town scenario::formats_text PRIVATE EXPAT::EXPAT $<BUILD_INTERFACE:Boost::headers>)
