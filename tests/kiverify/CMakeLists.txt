foreach(suite verdicts refusals record released torch published)
  ki_script_test(kiverify.${suite} kiverify/test_${suite}.py)
  set_tests_properties(kiverify.${suite} PROPERTIES ENVIRONMENT
    "KITOOLS_BUILD=${PROJECT_BINARY_DIR};KITOOLS_CMAKE=${CMAKE_COMMAND};KITOOLS_NVCC=${CUDAToolkit_NVCC_EXECUTABLE}")
endforeach()
