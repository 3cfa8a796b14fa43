cmake_minimum_required(VERSION 3.25)
project(evacuate LANGUAGES CXX)

find_package(scenario REQUIRED)
add_executable(evacuate evacuate.cpp)
target_link_libraries(evacuate PRIVATE scenario::evacuation scenario::formats_mapdata scenario::formats_rescue)
