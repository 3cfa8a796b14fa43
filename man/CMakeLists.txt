# The pages are Markdown. Where lowdown is installed they become roff under build/man.
find_program(LOWDOWN lowdown)
if(NOT LOWDOWN)
    message(STATUS "lowdown was not found, so the manual stays Markdown")
    return()
endif()

file(GLOB pages CONFIGURE_DEPENDS *.[157].md)
foreach(page IN LISTS pages)
    cmake_path(GET page STEM LAST_ONLY name)
    string(REGEX MATCH "^(.*)\\.([157])$" matched ${name})
    string(TOUPPER ${CMAKE_MATCH_1} title)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/man${CMAKE_MATCH_2})
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${folder}/${name}
        COMMAND ${LOWDOWN} -s -Tman --out-no-smarty -M title=${title} -M section=${CMAKE_MATCH_2} -M date=2026-12-25
                -M "source=scenario-tools ${PROJECT_VERSION}" --parse-no-super -o ${name}.roff ${page}
        COMMAND sed -f ${CMAKE_CURRENT_SOURCE_DIR}/tidy.sed ${name}.roff > ${folder}/${name}
        DEPENDS ${page} tidy.sed
        VERBATIM)
    install(FILES ${folder}/${name} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${CMAKE_MATCH_2})
    list(APPEND roff ${folder}/${name})
endforeach()
add_custom_target(manual ALL DEPENDS ${roff})
