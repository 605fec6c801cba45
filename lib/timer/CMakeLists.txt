# The driver is opened at run time, so only its header is needed here.
add_library(ki_driver STATIC driver.cpp)
target_include_directories(ki_driver PUBLIC "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(ki_driver SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(ki_driver PUBLIC ${CMAKE_DL_LIBS})
set_target_properties(ki_driver PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The user's Python may bring an older C++ library than ours, so this one carries its own, unexported.
add_library(kitimer SHARED identity.cpp kitimer.cpp loop.cpp monitor.cpp survey.cpp)
target_include_directories(kitimer PUBLIC "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(kitimer PRIVATE ki_driver)
target_link_options(kitimer PRIVATE -static-libstdc++ "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(kitimer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${KIVERIFY_PARTS}")

ki_loaded_by_python(ki_driver)
ki_loaded_by_python(kitimer)
