scenario_library(formats_mapdata PUBLIC scenario::population scenario::formats_table PRIVATE $<BUILD_INTERFACE:Boost::headers>)
