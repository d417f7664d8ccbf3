# yoke-translate is the only part that links LLVM. Without LLVM, all else is still built.
find_program(YOKE_LLVM_CONFIG llvm-config-19)
if(YOKE_LLVM_CONFIG)
    execute_process(COMMAND ${YOKE_LLVM_CONFIG} --prefix OUTPUT_VARIABLE llvm
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    execute_process(COMMAND ${YOKE_LLVM_CONFIG} --libdir OUTPUT_VARIABLE llvm_libraries
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    find_path(YOKE_LLVM_INCLUDE_DIR llvm-c/Core.h HINTS ${llvm}/include NO_DEFAULT_PATH)
    find_path(YOKE_CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm}/include NO_DEFAULT_PATH)
endif()
set(has_cxx ${CMAKE_CXX_COMPILER})
if(YOKE_LLVM_CONFIG AND NOT has_cxx)
    include(CheckLanguage)
    check_language(CXX)
    set(has_cxx ${CMAKE_CXX_COMPILER})
    # The check's own answer has only the first word of $CXX, and would outlast an installation.
    unset(CMAKE_CXX_COMPILER CACHE)
    unset(CMAKE_CXX_COMPILER)
endif()
if(NOT YOKE_LLVM_INCLUDE_DIR OR NOT YOKE_CLANG_INCLUDE_DIR OR NOT has_cxx)
    message(STATUS "Not building yoke-translate: it needs llvm-19-dev, libclang-19-dev and g++")
    return()
endif()
enable_language(CXX)

# The one C++ file has options of its own. It shares inline functions with LLVM's libraries, so it
# is compiled as they were, whatever a parent project sets: with the usual libstdc++, and with no
# assertions, sanitizers, exceptions or run-time types.
string(REPLACE -stdlib=libc++ "" CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}")
add_library(yoke_front_end OBJECT front_end.cpp)
set_property(TARGET yoke_front_end PROPERTY COMPILE_OPTIONS
             -Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${YOKE_WERROR}>:-Werror>
             -DNDEBUG -U_GLIBCXX_DEBUG -U_GLIBCXX_USE_CXX11_ABI
             -O1 -g0 -fno-sanitize=all -fno-exceptions -fno-rtti)
set_target_properties(yoke_front_end PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_executable(yoke-translate ${sources})
# A parent project may have flags for C alone, such as --coverage, that the link needs too.
set_target_properties(yoke-translate PROPERTIES LINKER_LANGUAGE C)
target_include_directories(yoke-translate PRIVATE . ../src ../include)
target_compile_definitions(yoke-translate PRIVATE YOKE_CLANG_RESOURCES="${llvm_libraries}/clang/19")
foreach(target yoke-translate yoke_front_end)
    target_include_directories(${target} SYSTEM PRIVATE ${YOKE_LLVM_INCLUDE_DIR}
                                                        ${YOKE_CLANG_INCLUDE_DIR})
endforeach()

# It shares the library's reading of CUDA's types and names, so that signatures are the same. Its
# archive is its own, so that the libraries' targets can depend on it.
add_library(yoke_library_code STATIC $<TARGET_OBJECTS:yoke_objects>)
target_link_libraries(yoke-translate PRIVATE yoke_front_end yoke_library_code
                                             PkgConfig::YOKE_DEPENDENCIES Threads::Threads dl m)
include(link_llvm.cmake)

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
install(FILES NOTICE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/yoke-translate
        COMPONENT yoke_translator)
install(DIRECTORY share/ DESTINATION ${data_folder} COMPONENT yoke_translator)
install(DIRECTORY ${precompiled} DESTINATION ${data_folder} COMPONENT yoke_translator OPTIONAL)
