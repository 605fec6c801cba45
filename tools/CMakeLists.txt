add_custom_target(tools)

add_library(ki_command STATIC common/command_line.cpp common/completion.cpp common/console.cpp common/man_page.cpp)
target_include_directories(ki_command PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ki_command PUBLIC ki_report_common PRIVATE system::cli11)

ki_tool(kilint)
ki_tool(kidigest)
ki_tool(kicompare)
ki_tool(kiimport)
ki_tool(kireport)

# Loading the shared C++ runtime would take a quarter of the time that kilint needs for one file.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++ -static-libgcc)
check_cxx_source_compiles("#include <stdexcept>\nint main() { throw std::runtime_error(\"\"); }" KITOOLS_HAS_STATIC_RUNTIME)
if(KITOOLS_STATIC_LIBRARIES AND KITOOLS_HAS_STATIC_RUNTIME)
  target_link_options(kilint PRIVATE -static-libstdc++ -static-libgcc)
endif()
