cmake_minimum_required(VERSION 3.20)
project(dwell VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra)

find_package(LLVM REQUIRED CONFIG)
set(DWELL_CLANG "${LLVM_TOOLS_BINARY_DIR}/clang")
set(DWELL_CLANGXX "${LLVM_TOOLS_BINARY_DIR}/clang++")

# LLVM's headers, with none of its libraries.
add_library(dwell-llvm-headers INTERFACE)
target_include_directories(dwell-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

# The build tree has the layout of an installed prefix.
set(DWELL_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(DWELL_LIB_DIR "${PROJECT_BINARY_DIR}/lib")
set(DWELL_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")

include(CTest)
if(BUILD_TESTING)
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

foreach(Part rt pass cli cli/wrapper)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${Part}/CMakeLists.txt")
    add_subdirectory(${Part})
  endif()
endforeach()
if(BUILD_TESTING)
  foreach(Part test/rt test/pass test/cli test/e2e bench)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${Part}/CMakeLists.txt")
      add_subdirectory(${Part})
    endif()
  endforeach()
endif()
