# A test in JavaScript, skipped where node or the program in ARGN is missing.
function(dwell_add_node_test Name Script)
  add_test(NAME ${Name} COMMAND "${PROJECT_SOURCE_DIR}/test/cli/html/run-node-test"
    "${CMAKE_CURRENT_SOURCE_DIR}/${Script}" ${ARGN})
  set_tests_properties(${Name} PROPERTIES
    LABELS tools SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT "DWELL_BIN=${DWELL_BIN_DIR}")
endfunction()

set(DWELL_CHROMIUM "chromium|google-chrome|chromium-browser" CACHE STRING
  "The Chromium that tests the pages")
set(DWELL_FIREFOX "firefox-esr|firefox" CACHE STRING "The Firefox that tests the pages")
foreach(Topic flame tables samples stacks extremes address choices agreement diff slowest heap growth work)
  dwell_add_node_test(Page.chromium.${Topic} ${Topic}.test.mjs "${DWELL_CHROMIUM}")
endforeach()
dwell_add_node_test(Page.firefox firefox.test.mjs "${DWELL_FIREFOX}")
dwell_add_node_test(Page.command command.test.mjs)

add_executable(dwell-page-tests PagePartsTest.cpp)
target_link_libraries(dwell-page-tests PRIVATE dwell-html GTest::gtest_main)
target_compile_options(dwell-page-tests PRIVATE -O0)
gtest_discover_tests(dwell-page-tests TEST_PREFIX Page.)
