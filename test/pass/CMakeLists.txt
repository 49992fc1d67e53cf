dwell_add_tests(dwell-pass-tests
  Compiled.cpp
  probes/BodyProbesTest.cpp
  probes/BriefPathsTest.cpp
  probes/CallProbesTest.cpp
  probes/CountedFunctionsTest.cpp
  probes/EndLinesTest.cpp
  probes/InlinedNamesTest.cpp
  probes/LatencyProbesTest.cpp
  probes/LineProbesTest.cpp
  probes/OwnDefinitionsTest.cpp
  probes/PersonalityTest.cpp
  rules/RulesTest.cpp
  selection/SelectionTest.cpp
  "${PROJECT_SOURCE_DIR}/pass/rules/Rules.cpp")
target_link_libraries(dwell-pass-tests PRIVATE dwell-common dwell-llvm-support)
