scenario_library(schedule_options PUBLIC scenario::cli scenario::formats_schedule)
# On its own, so that flightgen does not load the readers' libraries.
set_source_files_properties(day_options.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
