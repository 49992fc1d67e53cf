# pass/, rt/, cli/ and bench/ test the source folders of those names, and
# layers/ checks the includes between them. e2e/ builds and runs whole programs.
# support/ is the harness of every test that uses dwell from outside.
#
# A test may have one of these labels:
#
#   tools    It needs a program that is not a part of dwell or of clang, such as
#            a build system or a browser.
#   timing   Its purpose is to judge times, so it runs alone. Any other test may
#            only bound a time as support/Scenario.h says.
#   runtime  It tests the runtime alone, which is the same with every LLVM.
#   hazards  It runs a program that a profiler could break or miscount.

find_package(GTest REQUIRED)
include(GoogleTest)

# dwell_add_tests(<target> <source>... [PROPERTIES <name> <value>...])
# Adds a GoogleTest program that uses support/.
function(dwell_add_tests Target)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" PROPERTIES)
  add_executable(${Target} ${Arg_UNPARSED_ARGUMENTS})
  dwell_compile_in_batches(${Target})
  target_link_libraries(${Target} PRIVATE dwell-test-support)
  gtest_discover_tests(${Target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ${Arg_PROPERTIES})
endfunction()

foreach(Part support layers rt pass cli e2e bench)
  add_subdirectory(${Part})
endforeach()
