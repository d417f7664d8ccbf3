# A sanitized library links only into sanitized programs.
if(YOKE_SANITIZE OR NOT YOKE_BUILD_TOOL)
    return()
endif()

set(environment CC=${CMAKE_C_COMPILER} CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR})

function(add_checks script)
    foreach(check ${ARGN})
        add_test(NAME install-${check}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${check} ${PROJECT_BINARY_DIR})
        set_tests_properties(install-${check} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
    endforeach()
endfunction()

add_checks(prefix.sh symbols headers_gcc headers_clang tool pkg_config pkg_config_static
                     find_package translator clang_headers)
add_checks(fetch.sh fetch_content)
add_checks(packages.sh packages)
add_checks(abi.sh abi_script)
add_checks(manual.sh man_page completion)
