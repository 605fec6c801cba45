# lib/rerun needs no CUDA, so it is always built and tested. kiverify itself needs the toolkit's cuda.h and nvcc.
ki_library(rerun PUBLIC ki_document)

find_package(CUDAToolkit 11.5 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  message(STATUS "kiverify is not built: the CUDA Toolkit (11.5 or later) was not found. Set CUDAToolkit_ROOT to build it.")
  return()
endif()
message(STATUS "kiverify is built with the CUDA Toolkit ${CUDAToolkit_VERSION}")

set(KIVERIFY_PARTS "${PROJECT_BINARY_DIR}/libexec/kitools")
add_subdirectory(lib/timer)
add_subdirectory(tools/kiverify/worker)
add_subdirectory(tests/standin)
add_subdirectory(tests/rerun)
add_subdirectory(tests/timer)
