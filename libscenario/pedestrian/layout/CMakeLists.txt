scenario_library(layout PUBLIC scenario::geometry)
# As objects of their own, they make only the tools that use them load GEOS.
set_source_files_properties(floor_plan.cpp plan_floor.cpp plan_links.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
