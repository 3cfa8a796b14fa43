scenario_library(formats_rescue HOT PUBLIC scenario::town scenario::formats_xml PRIVATE scenario::formats_table $<BUILD_INTERFACE:Boost::headers>)
