# Adds lib/<folder> as the static library ki_<folder>, made of every source file below it.
function(ki_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lib/${folder}/*.cpp")
  add_library(ki_${folder} STATIC ${sources})
  target_include_directories(ki_${folder} PUBLIC "${PROJECT_SOURCE_DIR}/lib")
  target_link_libraries(ki_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Adds tools/<name> as an installed program.
function(ki_tool name)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/${name}/*.cpp")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ki_command ${ARGN})
  install(TARGETS ${name})
endfunction()
