# By name, since conda-forge's pkg-config files for CBC do not resolve.
find_path(CBC_INCLUDE_DIR CbcModel.hpp PATH_SUFFIXES coin coin-or REQUIRED)
foreach(part CbcSolver Cbc OsiClp Clp Osi CoinUtils)
    find_library(${part}_LIBRARY ${part} REQUIRED)
    list(APPEND cbc_libraries ${${part}_LIBRARY})
endforeach()
scenario_library(cbc PUBLIC scenario::assignment PRIVATE ${cbc_libraries})
target_include_directories(scenario_cbc SYSTEM PRIVATE ${CBC_INCLUDE_DIR})
