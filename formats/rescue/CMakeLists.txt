scenario_library(formats_rescue HOT PUBLIC scenario::town scenario::formats_xml PRIVATE $<BUILD_INTERFACE:Boost::headers>)
