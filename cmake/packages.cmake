# Debian packages, one for each component that is built: cpack --config build/CPackConfig.cmake
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Yoke authors" CACHE STRING "The maintainer of the Debian packages")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
                                                GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)

# yoke_package(COMPONENT NAME DESCRIPTION [FIELD VALUE]...)
function(yoke_package component name description)
    string(TOUPPER ${component} key)
    set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
    set(CPACK_DEBIAN_${key}_DESCRIPTION ${description} PARENT_SCOPE)
    set(fields NAME ${name} ${ARGN})
    while(fields)
        list(POP_FRONT fields field value)
        set(CPACK_DEBIAN_${key}_PACKAGE_${field} ${value} PARENT_SCOPE)
    endwhile()
    install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name}
            COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

set(runtime libyoke${PROJECT_VERSION_MAJOR})
set(same_runtime "${runtime} (= ${PROJECT_VERSION})")

# What is opened at run time is named here, since dpkg-shlibdeps sees only what is linked. PoCL
# brings an LLVM, so the library only suggests it.
yoke_package(yoke_runtime ${runtime} "The shared library."
             SECTION libs
             RECOMMENDS "ocl-icd-libopencl1 | libopencl1"
             SUGGESTS "pocl-opencl-icd | opencl-icd, yoke-translate")
yoke_package(yoke_development libyoke-dev
             "The headers, the static library, and the files for pkg-config and CMake."
             SECTION libdevel
             DEPENDS "${same_runtime}, libc6-dev | libc-dev, libffi-dev, libjansson-dev, libxxhash-dev")
if(TARGET yoke_tool)
    yoke_package(yoke_tool yoke "The yoke command, which builds, runs and times kernels."
                 DEPENDS ${same_runtime}
                 RECOMMENDS "pocl-opencl-icd | opencl-icd, yoke-translate"
                 SUGGESTS bash-completion)
endif()
if(TARGET yoke-translate)
    set(headers "libclang-common-19-dev, libc6-dev | libc-dev, libstdc++-12-dev | libstdc++-dev")
    yoke_package(yoke_translator yoke-translate
                 "The translator, which runs CUDA C++ on OpenCL devices and OpenCL C on CUDA."
                 DEPENDS "${same_runtime}, libclang1-19, ${headers}")
endif()

include(CPack)
