# What kiverify starts or hands to other programs. All of it lies in ../libexec/kitools from kiverify itself.
set(include "${PROJECT_SOURCE_DIR}/tools/kiverify/include")
add_executable(kiverify-worker builtin_task.cpp device_tensor.cpp kernel_task.cpp kernel_tensors.cpp kernel_watch.cpp
  main.cpp time_call.cpp)
target_include_directories(kiverify-worker PRIVATE "${include}")
target_link_libraries(kiverify-worker PRIVATE ki_rerun ki_driver kitimer)
set_target_properties(kiverify-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${KIVERIFY_PARTS}" INSTALL_RPATH "$ORIGIN")

file(MAKE_DIRECTORY "${KIVERIFY_PARTS}")
file(GLOB scripts CONFIGURE_DEPENDS ../runners/*/*.py)
foreach(script IN LISTS scripts)
  configure_file("${script}" "${KIVERIFY_PARTS}/" COPYONLY)
endforeach()
configure_file("${include}/kiverify_cuda.h" "${KIVERIFY_PARTS}/kiverify_cuda.h" COPYONLY)

add_custom_command(
  OUTPUT "${KIVERIFY_PARTS}/builtin.fatbin"
  COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -fatbin -arch=all-major -Wno-deprecated-gpu-targets
          -o "${KIVERIFY_PARTS}/builtin.fatbin" "${CMAKE_CURRENT_SOURCE_DIR}/builtin.cu"
  DEPENDS builtin.cu
  VERBATIM)
add_custom_target(kiverify_builtin_kernels DEPENDS "${KIVERIFY_PARTS}/builtin.fatbin")
add_dependencies(kiverify-worker kiverify_builtin_kernels)

set(parts "${CMAKE_INSTALL_BINDIR}/../libexec/kitools")
if(SKBUILD)
  set(parts "${SKBUILD_DATA_DIR}/libexec/kitools")
endif()
cmake_path(NORMAL_PATH parts)
install(TARGETS kiverify-worker kitimer DESTINATION "${parts}" COMPONENT kiverify)
install(FILES ${scripts} "${include}/kiverify_cuda.h" "${KIVERIFY_PARTS}/builtin.fatbin" DESTINATION "${parts}" COMPONENT kiverify)
install(FILES "${include}/kiverify_cuda.h" TYPE INCLUDE COMPONENT kiverify)
