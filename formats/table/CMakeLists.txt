scenario_library(formats_table PUBLIC scenario::formats_text PRIVATE scenario::formats_gdal $<BUILD_INTERFACE:Boost::headers>)
