file(GLOB UnitTests CONFIGURE_DEPENDS */*Test.cpp)
list(FILTER UnitTests EXCLUDE REGEX "/heap/[^/]*$|/SnapshotTest")
add_executable(dwell-rt-tests NoDump.cpp ${UnitTests})
dwell_compile_in_batches(dwell-rt-tests)
target_include_directories(dwell-rt-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-rt-tests PRIVATE dwell-static GTest::gtest_main)
target_compile_options(dwell-rt-tests PRIVATE -O1)
gtest_discover_tests(dwell-rt-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS runtime)

add_executable(dwell-heap-tests heap/BlockMapTest.cpp heap/PeakTest.cpp)
target_include_directories(dwell-heap-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-heap-tests PRIVATE dwell-heap-recorder GTest::gtest_main)
target_compile_options(dwell-heap-tests PRIVATE -O1)
gtest_discover_tests(dwell-heap-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS runtime)

# These look at the runtime from outside, so they do not link it.
dwell_add_tests(dwell-rt-outside-tests ArchiveTest.cpp collect/SnapshotTest.cpp)

# The runtime with its contracts checked, as rt/support/Checks.h explains. It lies
# in a folder of its own, where test/e2e finds it.
get_target_property(Sources dwell-runtime SOURCES)
list(TRANSFORM Sources PREPEND "${PROJECT_SOURCE_DIR}/rt/")
add_library(dwell-checked STATIC ${Sources})
target_include_directories(dwell-checked PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(dwell-checked PRIVATE $<TARGET_PROPERTY:dwell-runtime,COMPILE_OPTIONS>)
target_compile_definitions(dwell-checked PRIVATE DWELL_CHECKS)
set_target_properties(dwell-checked PROPERTIES
  OUTPUT_NAME dwell
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/checked"
  POSITION_INDEPENDENT_CODE ON
  INTERPROCEDURAL_OPTIMIZATION OFF
  CXX_VISIBILITY_PRESET hidden)

# The stress test again, with the runtime itself under ThreadSanitizer, which
# must know of every thread.
list(FILTER Sources EXCLUDE REGEX "HiddenThread|Calibration")
add_executable(dwell-rt-race-tests
  ${Sources} NoDump.cpp SanitizerStandIns.cpp entry/StressTest.cpp
  support/ClockTest.cpp)
target_include_directories(dwell-rt-race-tests PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-rt-race-tests PRIVATE GTest::gtest_main)
target_compile_options(dwell-rt-race-tests PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-O1;-g1;-fsanitize=thread;-fno-strict-aliasing>")
target_link_options(dwell-rt-race-tests PRIVATE -fsanitize=thread)
# Older sanitizer runtimes cannot cope with today's address randomisation.
add_test(NAME Stress.UnderThreadSanitizer
  COMMAND setarch -R $<TARGET_FILE:dwell-rt-race-tests>)
# Instrumented code cannot run in a signal handler that the sanitizer did not install.
set_tests_properties(Stress.UnderThreadSanitizer PROPERTIES LABELS runtime
  ENVIRONMENT "DWELL_SAMPLES=0;DWELL_TIMELINE=64K")

if(DWELL_FUZZ)
  list(FILTER Sources INCLUDE REGEX "/rt/(unwind/|support/(Filters|Kernel|Memory|.*\\.S))")
  add_executable(dwell-fuzz-unwind UnwindFuzzer.cpp ${Sources})
  target_include_directories(dwell-fuzz-unwind PRIVATE "${PROJECT_SOURCE_DIR}")
  set(Sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(dwell-fuzz-unwind PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1;${Sanitizers}>")
  target_link_options(dwell-fuzz-unwind PRIVATE ${Sanitizers})

  # Its first input is the tables of the runtime's own assembly.
  list(FILTER Sources INCLUDE REGEX "\\.S$")
  add_custom_command(TARGET dwell-fuzz-unwind POST_BUILD
    COMMAND "${CMAKE_C_COMPILER}" -shared -nostdlib -Wl,-z,separate-code
      "-I${PROJECT_SOURCE_DIR}" ${Sources} -o unwind-seed.so
    COMMAND "${CMAKE_OBJCOPY}" -O binary -j .eh_frame_hdr -j .eh_frame unwind-seed.so unwind-seed
    VERBATIM)
endif()
