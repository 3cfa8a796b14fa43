scenario_library(formats_schedule PUBLIC scenario::schedule scenario::formats_table)
# On its own, so that a tool that only writes schedules does not load the readers' libraries.
set_source_files_properties(write.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
