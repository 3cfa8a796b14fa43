scenario_library(layout PUBLIC scenario::geometry)
# As an object of its own, it makes only the tools that use it load GEOS.
set_source_files_properties(floor_plan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
