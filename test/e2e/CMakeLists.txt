# Programs compiled with dwell, run and read. The label `tools` marks tests
# whose outcome does not depend on the LLVM version.

add_executable(dwell-e2e-tests
  ControlFlowTest.cpp CoreTest.cpp FeatureTest.cpp LanguageTest.cpp LinkTest.cpp
  ProcessTest.cpp WrapperTest.cpp)
target_link_libraries(dwell-e2e-tests PRIVATE dwell-test-support)
gtest_discover_tests(dwell-e2e-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(dwell-adoption-tests
  BuildSystemTest.cpp CompareTest.cpp ConsumerTest.cpp ManualTest.cpp
  PackageTest.cpp ShellHelpTest.cpp)
target_link_libraries(dwell-adoption-tests PRIVATE dwell-test-support)
gtest_discover_tests(dwell-adoption-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS tools)

# The core tests once more, against a cross-built runtime under an emulator.
find_program(DWELL_AARCH64_CXX aarch64-linux-gnu-g++)
find_program(DWELL_QEMU_AARCH64 qemu-aarch64)
set(CrossBuild "${PROJECT_BINARY_DIR}/aarch64")
add_test(NAME AArch64.RuntimeCrossBuilds
  COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${PROJECT_SOURCE_DIR}" "${CrossBuild}"
    --build-generator "${CMAKE_GENERATOR}" --build-noclean
    --build-options --toolchain "${PROJECT_SOURCE_DIR}/cmake/aarch64-linux-gnu.cmake"
      -DDWELL_WERROR=${DWELL_WERROR})
add_test(NAME AArch64.CoreTestsPass COMMAND dwell-e2e-tests --gtest_filter=Core.*)
set_tests_properties(AArch64.RuntimeCrossBuilds PROPERTIES FIXTURES_SETUP AArch64)
set_tests_properties(AArch64.CoreTestsPass PROPERTIES FIXTURES_REQUIRED AArch64
  ENVIRONMENT "AARCH64_RUNTIME=${CrossBuild}/lib")
set_tests_properties(AArch64.RuntimeCrossBuilds AArch64.CoreTestsPass PROPERTIES
  LABELS tools)
if(NOT (DWELL_AARCH64_CXX AND DWELL_QEMU_AARCH64) AND NOT DEFINED ENV{DWELL_REQUIRE_TOOLS})
  set_tests_properties(AArch64.RuntimeCrossBuilds AArch64.CoreTestsPass PROPERTIES
    DISABLED ON)
endif()
