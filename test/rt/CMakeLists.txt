# Nothing here depends on the LLVM version, which the label `tools` says.
function(dwell_add_runtime_tests Target)
  gtest_discover_tests(${Target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS tools ${ARGN})
endfunction()

add_executable(dwell-rt-tests
  ApiTest.cpp CallTreeTest.cpp DumpTextTest.cpp NoDump.cpp PhasesTest.cpp
  SettingsTest.cpp StressTest.cpp ThreadClockTest.cpp WindowTableTest.cpp)
target_include_directories(dwell-rt-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-rt-tests PRIVATE dwell-static GTest::gtest_main)
target_compile_options(dwell-rt-tests PRIVATE -O1)
dwell_add_runtime_tests(dwell-rt-tests)

add_executable(dwell-archive-tests ArchiveTest.cpp)
target_link_libraries(dwell-archive-tests PRIVATE dwell-test-support)
dwell_add_runtime_tests(dwell-archive-tests)

# Shares of time mean little beside another busy test.
add_executable(dwell-truth-tests TruthTest.cpp)
target_link_libraries(dwell-truth-tests PRIVATE dwell-test-support)
dwell_add_runtime_tests(dwell-truth-tests RUN_SERIAL ON)

# The stress test again, with the runtime itself under ThreadSanitizer, which
# must know of every thread.
get_target_property(Sources dwell-runtime SOURCES)
list(FILTER Sources EXCLUDE REGEX "HiddenThread|Calibration")
list(TRANSFORM Sources PREPEND "${PROJECT_SOURCE_DIR}/rt/")
add_executable(dwell-rt-race-tests
  ${Sources} NoDump.cpp SanitizerStandIns.cpp StressTest.cpp)
target_include_directories(dwell-rt-race-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-rt-race-tests PRIVATE GTest::gtest_main)
target_compile_options(dwell-rt-race-tests PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-O1;-g1;-fsanitize=thread;-fno-strict-aliasing>")
target_link_options(dwell-rt-race-tests PRIVATE -fsanitize=thread)
# Older sanitizer runtimes cannot cope with today's address randomisation.
add_test(NAME Stress.UnderThreadSanitizer
  COMMAND setarch -R $<TARGET_FILE:dwell-rt-race-tests>)
set_tests_properties(Stress.UnderThreadSanitizer PROPERTIES LABELS tools)
