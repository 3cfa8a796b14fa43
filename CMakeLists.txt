cmake_minimum_required(VERSION 3.25)
project(scenario-tools VERSION 0.2.0 DESCRIPTION "Put people on maps and move them" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" ON)
option(SCENARIO_PYTHON_PACKAGE "Build the Python package scenario_tools" OFF)
option(SCENARIO_WERROR "Treat compiler warnings as errors" OFF)
set(SCENARIO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(tools/cmake/Settings.cmake)
include(tools/cmake/Targets.cmake)

scenario_precompiled(scenario_common tools/cmake/common.hpp "")

add_subdirectory(libscenario)
add_subdirectory(formats)
add_subdirectory(tools)
add_subdirectory(man)
include(tools/cmake/Install.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
