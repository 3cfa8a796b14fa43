find_package(Iconv REQUIRED)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
scenario_library(formats_table HOT
    PUBLIC scenario::formats_text
    PRIVATE scenario::formats_xml Iconv::Iconv PkgConfig::minizip $<BUILD_INTERFACE:Boost::headers>)
