# Adds lib/<folder> as the static library ki_<folder>, made of every source file below it, EXCEPT one subfolder.
function(ki_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "PUBLIC;PRIVATE")
  string(MAKE_C_IDENTIFIER ki_${folder} target)
  file(GLOB_RECURSE sources RELATIVE "${PROJECT_SOURCE_DIR}/lib" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/${folder}/*.cpp")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${folder}/${arg_EXCEPT}/")
  endif()
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/lib")
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Adds tools/<name> as an installed program.
function(ki_tool name)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/${name}/*.cpp")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ki_command ki_report_${name})
  add_dependencies(tools ${name})
  install(TARGETS ${name})
endfunction()

# Adds a GoogleTest program made of the files in these folders of tests/.
function(ki_unit_tests name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/tests/\\1/*_test.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ki_test_support)
  # Most of a test file's compile time goes to GoogleTest's headers, and to optimising its macros.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

# Adds a Python script of tests/ as a test, with the tools on PATH. Exit status 77 means skipped.
function(ki_script_test name script)
  find_package(Python3 REQUIRED COMPONENTS Interpreter QUIET)
  add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/tests/support/run_script.py"
    "${PROJECT_SOURCE_DIR}/tests/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

# Has ctest keep all that a test prints, even one that passes, because check_skips.py reads the skips from it.
function(ki_keep_test_output)
  file(WRITE "${PROJECT_BINARY_DIR}/CTestCustom.cmake" "set(CTEST_CUSTOM_MAXIMUM_PASSED_TEST_OUTPUT_SIZE 0)\n")
endfunction()

# Marks code that Python loads at run time, which is too late for AddressSanitizer to start.
function(ki_loaded_by_python target)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_compile_options(${target} PRIVATE -fno-sanitize=address)
    target_link_options(${target} PRIVATE -fno-sanitize=address)
  endif()
endfunction()
