scenario_library(quake PUBLIC scenario::population scenario::study PRIVATE $<BUILD_INTERFACE:Boost::headers>)
