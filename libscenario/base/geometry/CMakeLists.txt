pkg_check_modules(geos REQUIRED IMPORTED_TARGET GLOBAL geos)
scenario_library(geometry PUBLIC scenario::core PRIVATE PkgConfig::geos)
# As an object of its own, it makes only the tools that use it load GEOS.
set_source_files_properties(region.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
