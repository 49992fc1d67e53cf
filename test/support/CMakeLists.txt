# The harness of the tests that use dwell from outside, as a user does.

get_filename_component(CMakeBinDir "${CMAKE_COMMAND}" DIRECTORY)
configure_file(Build.cpp.in Build.cpp @ONLY)

# Only the parser is compiled with LLVM's include folders, so that a compiler
# cache can share the other objects between LLVM versions.
add_library(dwell-test-parser OBJECT ProfileParser.cpp)
target_include_directories(dwell-test-parser PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-test-parser PRIVATE dwell-llvm-headers)

add_library(dwell-test-support STATIC Profile.cpp Sandbox.cpp Scenario.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/Build.cpp" $<TARGET_OBJECTS:dwell-test-parser>)
target_include_directories(dwell-test-support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-test-support PUBLIC GTest::gtest_main LLVMSupport)
# These tests spend their time in other processes, so optimising them would only
# slow the build.
target_compile_options(dwell-test-support PUBLIC -O0)
add_dependencies(dwell-test-support
  dwell-cc dwell-c++ dwell-cli dwell-pass dwell-static dwell-shared
  dwell-heap dwell-heap-shared dwell-heap-static)
