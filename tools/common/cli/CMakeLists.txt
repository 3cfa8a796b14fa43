scenario_library(cli PUBLIC scenario::formats_text scenario::geometry PRIVATE Boost::program_options)
target_compile_definitions(scenario_cli PRIVATE SCENARIO_VERSION="${PROJECT_VERSION}")
