scenario_library(formats_rescue PUBLIC scenario::town scenario::formats_xml PRIVATE $<BUILD_INTERFACE:Boost::headers>)
