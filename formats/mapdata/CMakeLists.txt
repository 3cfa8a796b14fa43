scenario_library(formats_mapdata PUBLIC scenario::population scenario::formats_text PRIVATE Boost::headers)
