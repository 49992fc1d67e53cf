# A profiled program behaves as the plain one does, and leaves a true profile.
# The label `tools` marks tests whose outcome does not depend on the LLVM
# version.

add_library(dwell-test-comparison STATIC Comparison.cpp)
target_link_libraries(dwell-test-comparison PUBLIC dwell-test-support)

add_executable(dwell-code-hazard-tests
  CompiledCodeTest.cpp RandomProgram.cpp RandomProgramTest.cpp)
target_link_libraries(dwell-code-hazard-tests PRIVATE dwell-test-comparison)
gtest_discover_tests(dwell-code-hazard-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(dwell-runtime-hazard-tests DumpFileTest.cpp RuntimeTest.cpp)
target_link_libraries(dwell-runtime-hazard-tests PRIVATE dwell-test-comparison)
gtest_discover_tests(dwell-runtime-hazard-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS tools)
