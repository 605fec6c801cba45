function(ki_standin target source name directory)
  add_library(${target} SHARED ${source})
  target_include_directories(${target} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/standin/${directory}")
  ki_loaded_by_python(${target})
endfunction()

ki_standin(standin_driver driver.cpp cuda new)
ki_standin(standin_nvml nvml.cpp nvidia-ml new)
ki_standin(standin_old_driver driver.cpp cuda old)
target_compile_definitions(standin_old_driver PRIVATE STANDIN_OLD_DRIVER)
ki_standin(standin_old_nvml nvml.cpp nvidia-ml old)
