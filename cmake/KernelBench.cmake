# lib/sources, kiimport and their tests.
ki_library(sources PUBLIC ki_catalog)
set_target_properties(ki_sources PROPERTIES UNITY_BUILD ON)
target_link_libraries(ki_rules PUBLIC ki_sources)

ki_tool(kiimport system::yaml)
set_target_properties(kiimport PROPERTIES UNITY_BUILD ON)

if(KITOOLS_TESTS)
  include(GoogleTest)
  ki_unit_tests(sources_tests sources)
  ki_script_test(sources.published sources/published.py)
endif()
