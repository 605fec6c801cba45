
add_executable(kiverify main.cpp options.cpp)
target_link_libraries(kiverify PRIVATE ki_command ki_report_kiverify)
add_dependencies(kiverify kiverify-worker)
add_dependencies(tools kiverify)
install(TARGETS kiverify COMPONENT kiverify)
