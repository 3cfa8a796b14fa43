find_package(ZLIB REQUIRED)
scenario_library(formats_osm HOT PUBLIC scenario::geometry scenario::formats_text PRIVATE scenario::formats_xml ZLIB::ZLIB)
