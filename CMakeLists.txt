cmake_minimum_required(VERSION 3.21)
project(dwell VERSION 0.1.0 LANGUAGES C CXX ASM
  DESCRIPTION "Profiler for C and C++ with exact call counts and low overhead")

option(DWELL_RUNTIME_ONLY "Build the runtime alone, which needs no LLVM"
  ${CMAKE_CROSSCOMPILING})
option(DWELL_INSTALL "Add the rules that install and package dwell"
  ${PROJECT_IS_TOP_LEVEL})
option(DWELL_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(BUILD_SHARED_LIBS OFF)

set(DWELL_BUILD_TESTS OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  if(BUILD_TESTING AND NOT DWELL_RUNTIME_ONLY)
    set(DWELL_BUILD_TESTS ON)
  endif()
else()
  include(cmake/AsSubproject.cmake)
endif()
include(cmake/Batches.cmake)
add_compile_options(-Wall -Wextra $<$<BOOL:${DWELL_WERROR}>:-Werror>)

# The build tree has the layout of an installed prefix.
set(DWELL_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(DWELL_LIB_DIR "${PROJECT_BINARY_DIR}/lib")
set(DWELL_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")

add_subdirectory(rt)
set(DWELL_LIBRARIES dwell-static dwell-shared dwell-loader dwell-signals
  dwell-heap dwell-heap-static dwell-heap-shared dwell-heap-wrappers)
set(DWELL_PROGRAMS "")
if(NOT DWELL_RUNTIME_ONLY)
  include(cmake/ChooseLLVM.cmake)
  add_subdirectory(common)
  add_subdirectory(pass)
  add_subdirectory(cli/wrapper)
  add_subdirectory(cli)
  include(cmake/Consumers.cmake)
  list(APPEND DWELL_LIBRARIES dwell-pass dwell-disassembler)
  set(DWELL_PROGRAMS dwell-cli dwell-cc dwell-c++ dwell-clang-scan-deps)
endif()

# All that a user runs or links, without the tests and benchmarks.
add_custom_target(dwell-product)
add_dependencies(dwell-product ${DWELL_LIBRARIES} ${DWELL_PROGRAMS})

if(DWELL_INSTALL)
  include(cmake/Install.cmake)
endif()

if(DWELL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(bench)
endif()
