find_library(GEOS_LIBRARY geos_c REQUIRED)
scenario_library(field PUBLIC scenario::layout PRIVATE ${GEOS_LIBRARY})
