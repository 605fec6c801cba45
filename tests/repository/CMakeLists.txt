# End-to-end tests, with the real git, pre-commit, ssh-keygen, Chromium, CPack and actionlint. One that lacks a
# program is skipped.
foreach(name IN ITEMS action base baseline boards bundles change completion configuration eligibility fix
    formats hook hook_build outputs
    released report report_page respelling review setup signatures standings tracked wheel workflows)
  ki_script_test(repository.${name} repository/test_${name}.py)
endforeach()
ki_script_test(repository.baseline_corpus repository/test_baseline_corpus.py)
ki_script_test(repository.packages repository/test_packages.py)
set_property(TEST repository.packages repository.completion APPEND PROPERTY
  ENVIRONMENT "KITOOLS_BUILD=${PROJECT_BINARY_DIR}")
set_tests_properties(repository.hook_build repository.wheel PROPERTIES PROCESSORS 2
  ENVIRONMENT "KITOOLS_VALIJSON=${valijson_INCLUDE_DIR};KITOOLS_BUILD=${PROJECT_BINARY_DIR}")
