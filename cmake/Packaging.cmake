# What is installed beside the tools, and the .deb and .tar.gz that hold it all. Include it after every tool.

# Each tool writes its own man page and completions, so they always list its real flags.
function(ki_install_generated tool kind name destination)
  set(output "${PROJECT_BINARY_DIR}/share/${kind}/${name}")
  add_custom_command(OUTPUT "${output}" DEPENDS ${tool} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/share/${kind}"
    COMMAND ${tool} --generate ${kind} > "${output}")
  target_sources(manuals PRIVATE "${output}")
  install(FILES "${output}" DESTINATION "${destination}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(manuals ALL)
  get_target_property(programs tools MANUALLY_ADDED_DEPENDENCIES)
  foreach(tool IN LISTS programs)
    if(EXISTS "${PROJECT_SOURCE_DIR}/tools/${tool}/main.cpp")
      ki_install_generated(${tool} man ${tool}.1 "${CMAKE_INSTALL_MANDIR}/man1")
      ki_install_generated(${tool} bash ${tool} "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
      ki_install_generated(${tool} zsh _${tool} "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
    endif()
  endforeach()
endif()

install(DIRECTORY "${PROJECT_SOURCE_DIR}/schemas" DESTINATION "${CMAKE_INSTALL_DATADIR}/kitools")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

# The notices of the libraries that are compiled into the programs, where the system has them.
file(READ "${PROJECT_SOURCE_DIR}/cmake/debian-libraries.txt" packages)
separate_arguments(packages UNIX_COMMAND "${packages}")
foreach(package IN LISTS packages)
  install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party"
    RENAME ${package} OPTIONAL)
endforeach()
install(FILES "${valijson_INCLUDE_DIR}/../share/doc/libvalijson-dev/copyright" "${valijson_INCLUDE_DIR}/../LICENSE"
  DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party/valijson" OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The kitools maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Checks GPU benchmark records, their digests, statistics and comparisons,
in a terminal, a pre-commit hook or a CI gate.")
set(CPACK_PACKAGE_FILE_NAME "kitools-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS pre-commit)
include(CPack)

if(KITOOLS_TESTS)
  add_subdirectory(tests/repository)
endif()
