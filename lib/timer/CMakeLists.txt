# The driver is opened at run time, so only its header is needed here.
add_library(ki_timer STATIC clock.cpp driver.cpp)
target_include_directories(ki_timer PUBLIC "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(ki_timer SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(ki_timer PUBLIC ${CMAKE_DL_LIBS})
set_target_properties(ki_timer PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Python waits for each tensor that is drawn on the host, whatever kind of build this is.
target_compile_options(ki_timer PRIVATE -O2)

# The user's Python may bring an older C++ library than ours, so this one carries its own, unexported.
add_library(kitimer SHARED kitimer.cpp)
target_link_libraries(kitimer PRIVATE ki_timer)
target_link_options(kitimer PRIVATE -static-libstdc++ "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(kitimer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${KIVERIFY_PARTS}")
ki_loaded_by_python(ki_timer)
ki_loaded_by_python(kitimer)

add_custom_command(
  OUTPUT "${KIVERIFY_PARTS}/builtin.fatbin"
  COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -fatbin -std=c++17 -fmad=false -arch=all-major -Wno-deprecated-gpu-targets
          "-I${PROJECT_SOURCE_DIR}/lib" -o "${KIVERIFY_PARTS}/builtin.fatbin" "${CMAKE_CURRENT_SOURCE_DIR}/builtin.cu"
  DEPENDS builtin.cu values.h
  VERBATIM)
add_custom_target(kiverify_builtin_kernels DEPENDS "${KIVERIFY_PARTS}/builtin.fatbin")
