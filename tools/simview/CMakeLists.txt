if(SKBUILD)
    # pip builds only the Python package, which needs no Node.
    return()
endif()
add_subdirectory(playback)
add_subdirectory(web)
scenario_tool(simview scenario::playback simview_page Boost::headers Threads::Threads)
# Boost.Beast is slow to compile, which a change to anything else should not cost.
set_source_files_properties(server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
