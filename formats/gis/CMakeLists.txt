find_package(LibArchive REQUIRED)
scenario_library(formats_gis PUBLIC scenario::conversion scenario::formats_osm scenario::formats_rescue
    PRIVATE scenario::formats_gdal LibArchive::LibArchive)
