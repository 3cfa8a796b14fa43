pkg_check_modules(proj REQUIRED IMPORTED_TARGET GLOBAL proj)
scenario_library(formats_points PUBLIC scenario::town PRIVATE scenario::formats_table PkgConfig::proj)
