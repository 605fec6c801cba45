cmake_minimum_required(VERSION 3.22)
project(kitools VERSION 0.3.0 DESCRIPTION "Tools that make GPU benchmark records trustworthy" LANGUAGES CXX)

option(KITOOLS_TESTS "Build the tests and benchmarks" ON)
option(KITOOLS_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A folder is many small files that share their headers, and reading those is most of the time of a build.
option(CMAKE_UNITY_BUILD "Compile the files of a target in batches" ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Without contraction, a + b * c rounds the same on every processor, and so do the verdicts.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(KITOOLS_WERROR)
  add_compile_options(-Werror)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
# A wheel's programs and data go beside its environment's Python.
if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR "${SKBUILD_SCRIPTS_DIR}")
  set(CMAKE_INSTALL_DATAROOTDIR "${SKBUILD_DATA_DIR}/share")
  set(CMAKE_INSTALL_INCLUDEDIR "${SKBUILD_DATA_DIR}/include")
endif()
include(GNUInstallDirs)
include(Dependencies)
include(Embed)
include(Targets)

add_subdirectory(lib)
add_subdirectory(tools)

if(KITOOLS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(Kiverify)
include(Packaging)
