yoke_add_suite(algorithms)
target_sources(test-algorithms PRIVATE ../conformance/main.c ../conformance/reference.c
               ../conformance/contents.c)
target_link_libraries(test-algorithms PRIVATE m ${CMAKE_DL_LIBS})
if(TARGET yoke-translate)
    add_dependencies(test-algorithms yoke-translate)
endif()

# A CPU driver takes minutes to build the GPUs' kernels, so a simulator runs them, and finds races.
find_library(YOKE_OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind)
if(YOKE_OCLGRIND_DRIVER)
    add_test(NAME algorithms-oclgrind COMMAND test-algorithms --verbose at_every_boundary)
    set(checks OCLGRIND_DATA_RACES=1 YOKE_TEST_NO_POOL=1 YOKE_ALGORITHM_SHAPE=tiled)
    set_tests_properties(algorithms-oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel:"
                         ENVIRONMENT "OCL_ICD_VENDORS=${YOKE_OCLGRIND_DRIVER};YOKE_DEVICE=Oclgrind;${checks}")
endif()
