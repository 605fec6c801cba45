find_package(GTest REQUIRED)
include(GoogleTest)
ki_keep_test_output()

add_library(ki_test_support STATIC support/export.cpp support/files.cpp support/linting.cpp support/sample.cpp)
target_include_directories(ki_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(ki_test_support PRIVATE "KITOOLS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(ki_test_support PUBLIC ki_report_kilint GTest::gmock GTest::gtest_main PRIVATE system::zstd)

ki_unit_tests(reading_tests base document schema identity model)
ki_unit_tests(checking_tests catalog analysis rules fix gate report corpus)
ki_unit_tests(sources_tests authoring git sources)
if(TARGET ki_rerun)
  ki_unit_tests(rerun_tests rerun)
  target_link_libraries(rerun_tests PRIVATE ki_rerun)
  target_compile_definitions(rerun_tests PRIVATE "KIVERIFY_METHOD_PAGE=\"${PROJECT_SOURCE_DIR}/docs/kiverify-method.md\"")
endif()
ki_script_test(sources.published sources/kernelbench/published.py)
file(GLOB imports RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS sources/*/test_*.py)
foreach(script IN LISTS imports)
  string(REGEX REPLACE "sources/(.*)/.*" "sources.\\1" name ${script})
  ki_script_test(${name} ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/repository:${CMAKE_CURRENT_SOURCE_DIR}/sources")
endforeach()
find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(timed_program sources/gbench/timed_program.cpp)
  target_link_libraries(timed_program PRIVATE benchmark::benchmark)
endif()

# One test for each transcript of commands and their output.
file(GLOB transcripts CONFIGURE_DEPENDS cli/*.t)
foreach(transcript IN LISTS transcripts)
  get_filename_component(name "${transcript}" NAME_WE)
  ki_script_test(cli.${name} cli/transcript.py "${transcript}")
endforeach()

ki_script_test(layers layers.py "${PROJECT_BINARY_DIR}")

foreach(script IN ITEMS robustness/limits robustness/failures robustness/saved_files robustness/threads docs/examples
    support/ci support/harnesses support/skips)
  string(REPLACE "/" "." name ${script})
  string(REPLACE "/" "/test_" file ${script})
  ki_script_test(${name} ${file}.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/repository;KITOOLS_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

add_executable(floor EXCLUDE_FROM_ALL bench/floor.cpp)
target_link_libraries(floor PRIVATE ki_identity)
add_executable(signature_floor EXCLUDE_FROM_ALL bench/signature_floor.cpp)
target_link_libraries(signature_floor PRIVATE OpenSSL::Crypto)

# Always compiled, so that it keeps up with the parsers. fuzz/run links it.
add_library(fuzz_targets OBJECT fuzz/targets.cpp)
target_include_directories(fuzz_targets PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC ki_report_kilint)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets ki_rerun)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
