pkg_check_modules(freexl REQUIRED IMPORTED_TARGET freexl)
scenario_library(formats_table
    PUBLIC scenario::formats_text
    PRIVATE scenario::formats_xml PkgConfig::freexl)
