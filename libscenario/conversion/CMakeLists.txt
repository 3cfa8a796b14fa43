pkg_check_modules(geos REQUIRED IMPORTED_TARGET GLOBAL geos)
scenario_library(conversion PUBLIC scenario::town PRIVATE $<BUILD_INTERFACE:PkgConfig::geos>)
