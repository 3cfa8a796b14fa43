scenario_library(airport PUBLIC scenario::study scenario::schedule scenario::journey scenario::field PRIVATE $<BUILD_INTERFACE:Boost::headers>)
