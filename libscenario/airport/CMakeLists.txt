scenario_library(airport PUBLIC scenario::schedule scenario::crowd scenario::field PRIVATE $<BUILD_INTERFACE:Boost::headers>)
