scenario_library(airport PUBLIC scenario::study scenario::schedule scenario::crowd scenario::field PRIVATE $<BUILD_INTERFACE:Boost::headers>)
