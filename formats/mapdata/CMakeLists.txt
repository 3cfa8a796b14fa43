scenario_library(formats_mapdata PUBLIC scenario::population scenario::formats_text PRIVATE $<BUILD_INTERFACE:Boost::headers>)
