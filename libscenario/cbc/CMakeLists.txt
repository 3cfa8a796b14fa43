pkg_check_modules(cbc REQUIRED IMPORTED_TARGET GLOBAL cbc)
scenario_library(cbc PUBLIC scenario::assignment PRIVATE PkgConfig::cbc)
