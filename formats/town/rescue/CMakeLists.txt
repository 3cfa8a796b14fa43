scenario_library(formats_rescue PUBLIC scenario::town scenario::formats_xml PRIVATE scenario::formats_table $<BUILD_INTERFACE:Boost::headers>)
