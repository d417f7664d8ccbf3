# yoke-translate is the only part that links LLVM. Without LLVM, all else is still built.
find_program(YOKE_LLVM_CONFIG llvm-config-19)
if(YOKE_LLVM_CONFIG)
    execute_process(COMMAND ${YOKE_LLVM_CONFIG} --prefix OUTPUT_VARIABLE llvm
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    find_path(YOKE_LLVM_INCLUDE_DIR llvm-c/Core.h HINTS ${llvm}/include NO_DEFAULT_PATH)
    find_library(YOKE_LLVM_LIBRARY LLVM-19 HINTS ${llvm}/lib)
    find_path(YOKE_CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm}/include NO_DEFAULT_PATH)
endif()
if(NOT YOKE_LLVM_INCLUDE_DIR OR NOT YOKE_LLVM_LIBRARY OR NOT YOKE_CLANG_INCLUDE_DIR)
    message(STATUS "Not building yoke-translate: it needs llvm-19-dev and libclang-19-dev")
    return()
endif()

file(GLOB plugin_sources CONFIGURE_DEPENDS *.c */*.c)
file(GLOB sources CONFIGURE_DEPENDS main.c clang*.c precompiled.c *_code.c *_code/*.c)
list(REMOVE_ITEM plugin_sources ${sources})
add_executable(yoke-translate ${sources} support.c)
add_library(yoke_translate_plugin MODULE ${plugin_sources})
set_target_properties(yoke_translate_plugin PROPERTIES
                      OUTPUT_NAME translate PREFIX "" C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/yoke)
add_dependencies(yoke-translate yoke_translate_plugin)
# It is opened by name, whatever a parent project adds to the names of its libraries.
foreach(type ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER ${type} type)
    set_target_properties(yoke_translate_plugin PROPERTIES ${type}_POSTFIX "")
endforeach()

# They share the library's reading of CUDA's types and names, so that signatures are the same. Their
# archive is their own, so that the libraries' targets can depend on them.
add_library(yoke_library_code STATIC $<TARGET_OBJECTS:yoke_objects>)
foreach(target yoke-translate yoke_translate_plugin)
    target_include_directories(${target} PRIVATE . ../src ../include)
    target_link_libraries(${target} PRIVATE yoke_library_code PkgConfig::YOKE_DEPENDENCIES
                                            Threads::Threads dl m)
endforeach()
target_include_directories(yoke-translate SYSTEM PRIVATE ${YOKE_CLANG_INCLUDE_DIR})
target_include_directories(yoke_translate_plugin SYSTEM PRIVATE ${YOKE_LLVM_INCLUDE_DIR})
target_link_libraries(yoke_translate_plugin PRIVATE ${YOKE_LLVM_LIBRARY})
target_link_options(yoke_translate_plugin PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/share share/*)
foreach(file ${data})
    configure_file(share/${file} ${PROJECT_BINARY_DIR}/share/yoke/translate/${file} COPYONLY)
endforeach()

# Without the precompiled headers translation is only slower, so they never fail the build.
set(precompiled ${PROJECT_BINARY_DIR}/share/yoke/translate/precompiled)
list(TRANSFORM data PREPEND ${PROJECT_BINARY_DIR}/share/yoke/translate/)
set_property(TARGET yoke-translate APPEND PROPERTY LINK_DEPENDS ${data})
add_custom_command(TARGET yoke-translate POST_BUILD
                   COMMAND yoke-translate --precompile || ${CMAKE_COMMAND} -E rm -rf ${precompiled}
                   VERBATIM)

# Otherwise CMake 3.31 warns of the .. below.
if(POLICY CMP0177)
    cmake_policy(SET CMP0177 NEW)
endif()
set(data_folder ${CMAKE_INSTALL_BINDIR}/../share/yoke/translate)
install(TARGETS yoke-translate COMPONENT yoke_translator)
install(TARGETS yoke_translate_plugin DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/yoke
        COMPONENT yoke_translator)
install(DIRECTORY share/ DESTINATION ${data_folder} COMPONENT yoke_translator)
install(DIRECTORY ${precompiled} DESTINATION ${data_folder} COMPONENT yoke_translator OPTIONAL)
