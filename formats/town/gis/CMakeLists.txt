find_package(ZLIB REQUIRED)
scenario_library(formats_gis PUBLIC scenario::conversion scenario::formats_rescue
    PRIVATE ZLIB::ZLIB scenario::formats_gdal scenario::formats_points scenario::formats_table scenario::formats_xml)
target_sources(scenario_formats_gis PRIVATE osm/features.cpp osm/pbf_reader.cpp osm/text_readers.cpp)
