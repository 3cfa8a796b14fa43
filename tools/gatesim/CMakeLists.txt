add_subdirectory(inputs)
scenario_tool(gatesim scenario::gatesim_inputs scenario::cli)
