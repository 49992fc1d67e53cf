add_executable(dwell-cli-tests
  Fixture.cpp analysis/InsideTest.cpp analysis/StacksTest.cpp dump/SamplesTest.cpp
  analysis/AccountTest.cpp analysis/SummariseTest.cpp commands/CommandsTest.cpp
  dump/LargeSetTest.cpp support/ProgressTest.cpp support/WorkAheadTest.cpp
  dump/FinderTest.cpp dump/ReaderFuzzer.cpp dump/ReaderTest.cpp
  dump/ProcessesTest.cpp model/MetricTest.cpp model/NamesakesTest.cpp
  analysis/PathChoicesTest.cpp analysis/SelectionTest.cpp dump/SinceTest.cpp
  dump/VanishingTest.cpp dump/WorkTest.cpp view/DiffJsonTest.cpp view/ModulesTest.cpp
  live/LedgerTest.cpp support/NamesTest.cpp support/UnitsTest.cpp view/GateTest.cpp
  view/WorkGateTest.cpp view/WorkCauseTest.cpp
  view/CauseTest.cpp view/GateEvidenceTest.cpp view/RefactoringTest.cpp
  view/CpuTimeTest.cpp view/DiffTest.cpp view/RankingTest.cpp view/ReportTest.cpp
  view/CallingLinesTest.cpp view/SampledViewsTest.cpp view/SystemHeadersTest.cpp view/ViewsTest.cpp
  analysis/PhaseChoiceTest.cpp dump/SlowCallsTest.cpp export/TraceTest.cpp
  analysis/PowerLawTest.cpp view/GrowthTest.cpp view/WorkTest.cpp
  view/BlockingTest.cpp view/HeapTest.cpp view/HeapSpanTest.cpp view/SlowestTest.cpp view/TasksTest.cpp)
dwell_compile_in_batches(dwell-cli-tests)
target_link_libraries(dwell-cli-tests PRIVATE dwell-commands GTest::gmock GTest::gtest_main)
target_compile_options(dwell-cli-tests PRIVATE -O0)
target_compile_definitions(dwell-cli-tests PRIVATE
  "DWELL_TEST_DUMPS=\"${CMAKE_CURRENT_SOURCE_DIR}/dumps\"")
# These have no `tools` label, so they run with every version of LLVM. The
# versions' demanglers and JSON parsers differ.
gtest_discover_tests(dwell-cli-tests TEST_PREFIX Cli.)

add_executable(dwell-cli-live-tests commands/LiveTest.cpp)
target_link_libraries(dwell-cli-live-tests PRIVATE dwell-test-support)
gtest_discover_tests(dwell-cli-live-tests TEST_PREFIX Cli. PROPERTIES LABELS tools)

dwell_add_tests(dwell-cli-stream-tests commands/StreamsTest.cpp)

option(DWELL_FUZZ "Build the libFuzzer targets; needs clang" OFF)
if(DWELL_FUZZ)
  set(Sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  get_target_property(CoreSources dwell-core SOURCES)
  # Sanitized code is slow to compile, so what the fuzzer never calls is left out.
  foreach(Unused IN ITEMS
      "support/(Child|Screen|StopSignals|Terminal)" "dump/(Ancestors|DumpFinder|DumpNaming|RunSorter)"
      "model/RunMembers"
      "analysis/(Activity|Comparison|MeanPaths|PairedPaths|Parts|Runs|Selection|Series|SpreadChange)"
      "analysis/(ContextLines|SampledCode)"
      "analysis/(Cause|CoroutineParts|DiffResult|DiffWords|Endings|Gate|Moves|Pairing|Renames|Shortfalls)"
      "analysis/(LineGains|PairedWork|PhaseTracks|ProgramWork|UserLines|WorkCause|WorkGate)"
      "view/WorkTable"
      "view/(Asm|Diff|Lines|Parts|SpreadDiff|Top)View" "view/(DiffMarkdown|DiffTables|Listing|ListingChoice)"
      "export/(Callgrind|Csv|DiffJson|DistinctNames|Folded|Gzip|Pprof|Speedscope|Stacks)"
      "analysis/(Growth|GrowthWords|HarmlessShapes|PowerLaw|SizedRuns)" "view/GrowthView" "export/GrowthJson"
      "export/(LineStacks|Trace|TraceEvents)")
    list(FILTER CoreSources EXCLUDE REGEX "/cli/${Unused}\\.cpp$")
  endforeach()
  file(GLOB NameSources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/names/*.cpp")
  add_executable(dwell-fuzz-reader dump/ReaderFuzzer.cpp ${CoreSources} ${NameSources})
  dwell_compile_in_batches(dwell-fuzz-reader)
  target_include_directories(dwell-fuzz-reader PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(dwell-fuzz-reader PRIVATE dwell-llvm-support)
  target_compile_options(dwell-fuzz-reader PRIVATE
    -O1 -Wno-deprecated-declarations -fsanitize=fuzzer ${Sanitizers})
  target_link_options(dwell-fuzz-reader PRIVATE -fsanitize=fuzzer ${Sanitizers})
endif()

add_subdirectory(html)
add_subdirectory(export)
add_subdirectory(symbols)
