# The modules are static libraries, so a program also links what they use. Each dependency is looked for quietly,
# and is missed only if the program links a module that needs it.
foreach(scenario_dependency EXPAT fmt hwy Iconv LibArchive PkgConfig TBB Threads)
    find_package(${scenario_dependency} QUIET)
endforeach()
if(PKG_CONFIG_FOUND)
    pkg_check_modules(gdal QUIET IMPORTED_TARGET gdal)
    pkg_check_modules(geos QUIET IMPORTED_TARGET geos)
    pkg_check_modules(proj QUIET IMPORTED_TARGET proj)
    pkg_check_modules(freexl QUIET IMPORTED_TARGET freexl)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/scenario-targets.cmake)
