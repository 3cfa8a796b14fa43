scenario_library(formats_mapdata PUBLIC scenario::population scenario::formats_table PRIVATE scenario::formats_rescue $<BUILD_INTERFACE:Boost::headers>)
