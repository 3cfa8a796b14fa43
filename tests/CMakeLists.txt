set(SCENARIO_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Real maps, layouts and schedules; tests that need them report a skip where they are absent")

find_package(GTest CONFIG REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
add_library(scenario_test_support INTERFACE)
target_link_libraries(scenario_test_support INTERFACE GTest::gmock_main ${RAPIDCHECK_LIBRARY} fmt::fmt
    nlohmann_json::nlohmann_json)
scenario_precompiled(scenario_test_common support/common.hpp -O0 scenario_test_support)

scenario_find_python(SCENARIO_PYTHON "pytest, scipy")
set(python_environment SCENARIO_BUILD=${PROJECT_BINARY_DIR} SCENARIO_DATA=${SCENARIO_DATA} PYTHONDONTWRITEBYTECODE=1)

add_custom_target(unit_tests)
add_custom_target(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(unit)
add_subdirectory(bench)
add_subdirectory(browser)

# Each file of command-line or verification tests is one CTest test, such as cli.mapgen.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(file IN LISTS python_tests)
    string(REGEX REPLACE "^(.*)/test_(.*)\\.py$" "\\1.\\2" name ${file})
    add_test(NAME ${name} COMMAND ${SCENARIO_PYTHON} -m pytest ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${python_environment}" TIMEOUT 900)
endforeach()
# Without Gymnasium the whole file is skipped, and pytest then exits with 5.
set_tests_properties(python.package PROPERTIES SKIP_RETURN_CODE 5)
