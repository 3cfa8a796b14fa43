pkg_check_modules(proj REQUIRED IMPORTED_TARGET GLOBAL proj)
scenario_library(formats_evacuation PUBLIC scenario::evacuation scenario::formats_text
    PRIVATE scenario::formats_table PkgConfig::proj)
