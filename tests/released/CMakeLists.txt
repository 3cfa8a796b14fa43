# Programs written against release 0.1.0, which tests/cli/test_released.py builds against the installed library.
# Do not edit them to suit a change: they stand for users' programs.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

find_package(scenario 0.1 REQUIRED)
foreach(module core geometry town population layout field crowd evacuation schedule airport assignment formats_text
        formats_rescue formats_mapdata formats_layout formats_field formats_schedule)
    if(NOT TARGET scenario::${module})
        message(FATAL_ERROR "the released module scenario::${module} is gone")
    endif()
endforeach()

set(CMAKE_UNITY_BUILD ON)
add_executable(client client.cpp towns.cpp floors.cpp airports.cpp)
target_link_libraries(client PRIVATE scenario::scenario)
