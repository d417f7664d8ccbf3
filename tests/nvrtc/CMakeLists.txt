# Static, since some tests reach the compiler without a driver behind it.
yoke_add_suite(nvrtc LIBRARIES yoke_static)
target_include_directories(test-nvrtc PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(TARGET yoke-translate)
    add_dependencies(test-nvrtc yoke-translate)
endif()

find_path(YOKE_NVRTC_INCLUDE_DIR nvrtc.h HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
          PATH_SUFFIXES include)
if(YOKE_NVRTC_INCLUDE_DIR)
    target_include_directories(test-nvrtc SYSTEM PRIVATE ${YOKE_NVRTC_INCLUDE_DIR})
endif()
