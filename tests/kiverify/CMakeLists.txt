function(ki_kiverify_test name suite driver)
  ki_script_test(kiverify.${name} kiverify/test_${suite}.py)
  set_tests_properties(kiverify.${name} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support;KITOOLS_BUILD=${PROJECT_BINARY_DIR};KITOOLS_CMAKE=${CMAKE_COMMAND};KITOOLS_NVCC=${CUDAToolkit_NVCC_EXECUTABLE};KITOOLS_DRIVER=${driver}")
endfunction()

foreach(suite verdicts safety refusals conditions record registry released nvcc audit solutions torch cheats authors
    problems published nightly bundles definitions tasks forms board sandbox forgeries check variants)
  ki_kiverify_test(${suite} ${suite} new)
endforeach()

# The kit takes every path of both workers, so it runs on the driver with only the symbols of CUDA 11.8.
if(KITOOLS_STATIC_LIBRARIES)
  ki_kiverify_test(kit kit old)
else()
  add_test(NAME kiverify.kit COMMAND sh -c "echo 'skipped: the kit needs KITOOLS_STATIC_LIBRARIES'; exit 77")
  set_tests_properties(kiverify.kit PROPERTIES SKIP_RETURN_CODE 77)
endif()
