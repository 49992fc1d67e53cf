# These tests compile programs with dwell, run them and read their profiles. The
# programs that are files of their own are all below programs/.
#
#   core       calls and times of functions
#   features   lines, phases, counters and the API
#   samples    CPU time, waits and what samples show, and that no program notices
#   latency    timed calls, profiles of phases, locks and the timeline
#   heap       allocations, and the recorder beside other allocators
#   work       counted work, by context and line
#   tasks      coroutines, and work that is carried to other threads
#   record     asking a running program from outside
#   hazards    programs that a profiler could break or miscount
#   builds     the wrappers, linkers, build systems and packages
#   languages  Rust, Fortran, OpenMP, and runtimes with signal handlers of their own
#   docs       the manual's examples, the man page and bash completion

dwell_add_tests(dwell-e2e-tests
  builds/BareLinkTest.cpp
  builds/CodeOptionsTest.cpp
  builds/ForProgramTest.cpp
  builds/LineTableTest.cpp
  builds/LinkTest.cpp
  builds/PrefixMapTest.cpp
  builds/WrapperTest.cpp
  core/BriefPathTest.cpp
  core/CoreTest.cpp
  core/CountedTest.cpp
  core/NameTest.cpp
  docs/ShellHelpTest.cpp
  features/ChoicesTest.cpp
  features/FeatureTest.cpp
  features/GateTest.cpp
  features/GrowthTest.cpp
  features/LineHitsTest.cpp
  heap/AllocatorTest.cpp
  heap/FiguresTest.cpp
  languages/RustTest.cpp
  latency/ByPhaseTest.cpp
  latency/LockTest.cpp
  latency/TimedCallsTest.cpp
  latency/TimelineTest.cpp
  record/LargeTreesTest.cpp
  record/RecordTest.cpp
  record/RefusalTest.cpp
  samples/AllThreadsTest.cpp
  samples/ChangingCodeTest.cpp
  samples/CallingLinesTest.cpp
  samples/InsideTest.cpp
  samples/ModuleTest.cpp
  samples/NoRebuildTest.cpp
  samples/StacksTest.cpp
  samples/UnwindTest.cpp
  tasks/TaskTest.cpp
  work/RandomFlowTest.cpp
  work/WorkBuildsTest.cpp
  work/WorkTest.cpp)
target_link_libraries(dwell-e2e-tests PRIVATE dwell-llvm-support)

file(GLOB HazardSources CONFIGURE_DEPENDS hazards/*.cpp)
dwell_add_tests(dwell-hazard-tests ${HazardSources} samples/UnnoticedTest.cpp
  PROPERTIES LABELS hazards)

dwell_add_tests(dwell-tool-tests
  builds/BuildSystemTest.cpp
  builds/ConsumerTest.cpp
  builds/PackageTest.cpp
  docs/ManualTest.cpp
  heap/ValgrindTest.cpp
  languages/FortranTest.cpp
  languages/HostedTest.cpp
  languages/OpenMPTest.cpp
  samples/DebuggerTest.cpp
  PROPERTIES LABELS tools)

dwell_add_tests(dwell-timing-tests
  core/TruthTest.cpp
  samples/AccountTest.cpp
  samples/CpuTruthTest.cpp
  samples/SamplingTest.cpp
  samples/WaitTest.cpp
  PROPERTIES LABELS timing RUN_SERIAL ON)

# The tests that reach most of the runtime run once more, against a build of it
# that checks its contracts.
add_test(NAME Checked.Times COMMAND dwell-timing-tests
  --gtest_filter=Account.*:Sampling.*Reset:Sampling.*Pause:Sampling.AForked*)
set_tests_properties(Checked.Times PROPERTIES LABELS timing RUN_SERIAL ON)
add_test(NAME Checked.Calls COMMAND dwell-e2e-tests --gtest_filter=Timeline.*)
add_test(NAME Checked.Signals COMMAND dwell-hazard-tests --gtest_filter=*Signal*)
set_tests_properties(Checked.Calls Checked.Signals PROPERTIES LABELS runtime)
set_tests_properties(Checked.Times Checked.Calls Checked.Signals PROPERTIES
  ENVIRONMENT "CHECKED_RUNTIME=${PROJECT_BINARY_DIR}/checked")

# The core tests run once more, against a cross-built runtime under an emulator.
find_program(DWELL_AARCH64_CXX aarch64-linux-gnu-g++)
find_program(DWELL_QEMU_AARCH64 qemu-aarch64)
if((DWELL_AARCH64_CXX AND DWELL_QEMU_AARCH64) OR DEFINED ENV{DWELL_REQUIRE_TOOLS})
  set(CrossBuild "${PROJECT_BINARY_DIR}/aarch64")
  add_test(NAME AArch64.RuntimeCrossBuilds
    COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${PROJECT_SOURCE_DIR}" "${CrossBuild}"
      --build-generator "${CMAKE_GENERATOR}" --build-noclean
      --build-options --toolchain "${PROJECT_SOURCE_DIR}/cmake/aarch64-linux-gnu.cmake"
        -DDWELL_WERROR=${DWELL_WERROR})
  set_tests_properties(AArch64.RuntimeCrossBuilds PROPERTIES
    LABELS tools FIXTURES_SETUP AArch64)
  add_test(NAME AArch64.CoreTestsPass COMMAND dwell-e2e-tests --gtest_filter=Core.*:Unwind.*:Work.Follows*:Work.Grows*)
  set_tests_properties(AArch64.CoreTestsPass PROPERTIES
    LABELS tools FIXTURES_REQUIRED AArch64
    ENVIRONMENT "AARCH64_RUNTIME=${CrossBuild}/lib")
else()
  add_test(NAME AArch64.CoreTestsPass
    COMMAND "${CMAKE_COMMAND}" -E echo "not installed: aarch64-linux-gnu-g++ or qemu-aarch64")
  set_tests_properties(AArch64.CoreTestsPass PROPERTIES
    LABELS tools SKIP_REGULAR_EXPRESSION "not installed")
endif()
