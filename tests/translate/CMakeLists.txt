yoke_add_suite(translate)
target_sources(test-translate PRIVATE ../conformance/main.c ../conformance/reference.c
               ../conformance/contents.c)
target_link_libraries(test-translate PRIVATE m ${CMAKE_DL_LIBS})
if(TARGET yoke-translate)
    add_dependencies(test-translate yoke-translate)
endif()

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/kernels kernels/*)
foreach(file ${kernels})
    configure_file(kernels/${file} ${PROJECT_BINARY_DIR}/share/tests/translate/${file} COPYONLY)
endforeach()

# Oclgrind reports races, bad accesses and uninitialised values in a kernel, under its name, and goes
# on. Its own optimiser makes instructions that it cannot run.
if(YOKE_OCLGRIND_DRIVER)
    add_test(NAME translate-oclgrind
             COMMAND test-translate --verbose in_step/a_warp language/ messages/a_ numbers/atomics
                     warps/shuffles warps/threads_may_return_before)
    set(checks OCLGRIND_DATA_RACES=1 OCLGRIND_UNINITIALIZED=1 OCLGRIND_BUILD_OPTIONS=-cl-opt-disable
               YOKE_TEST_NO_POOL=1)
    set_tests_properties(translate-oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel:" SKIP_RETURN_CODE 77
                         ENVIRONMENT "OCL_ICD_VENDORS=${YOKE_OCLGRIND_DRIVER};YOKE_DEVICE=Oclgrind;${checks}")
endif()
