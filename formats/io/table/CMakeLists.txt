find_package(Iconv REQUIRED)
# Not libarchive, which formats/gis uses: that loads a dozen more libraries, and every tool reads tables.
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
scenario_library(formats_table
    PUBLIC scenario::formats_text
    PRIVATE scenario::formats_xml Iconv::Iconv PkgConfig::minizip $<BUILD_INTERFACE:Boost::headers>)
