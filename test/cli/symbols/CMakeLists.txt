add_executable(dwell-symbols-tests
  AsmTest.cpp DebugInfoTest.cpp Fixture.cpp LoadedSymbolsTest.cpp
  ModuleFilesTest.cpp PerfMapTest.cpp StrippedTest.cpp SupplementTest.cpp)
dwell_compile_in_batches(dwell-symbols-tests)
target_link_libraries(dwell-symbols-tests PRIVATE dwell-symbols dwell-test-support ${CMAKE_DL_LIBS})
# With every LLVM: their DWARF readers and their compilers' output differ.
gtest_discover_tests(dwell-symbols-tests TEST_PREFIX Cli.)
