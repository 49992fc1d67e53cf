add_library(dwell-pass-core OBJECT
  BodyProbes.cpp
  CallProbes.cpp
  HostCalls.cpp
  Instrument.cpp
  LibraryNames.cpp
  LineProbes.cpp
  Locations.cpp
  Lowering.cpp
  Markers.cpp
  Marks.cpp
  Rules.cpp
  Selection.cpp
  SiteTable.cpp
  SourceLines.cpp)
target_include_directories(dwell-pass-core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-pass-core PUBLIC dwell-llvm-headers)
# The work is LLVM's, so -O1 runs as fast and builds much sooner.
target_compile_options(dwell-pass-core PRIVATE -fno-rtti -fno-exceptions -O1)

# It links no LLVM library: the compiler that loads it has them.
add_library(dwell-pass MODULE HostVersion.cpp Options.cpp Plugin.cpp)
target_link_libraries(dwell-pass PRIVATE dwell-pass-core)
target_compile_options(dwell-pass PRIVATE -fno-rtti -fno-exceptions -O1)
target_compile_definitions(dwell-pass PRIVATE
  DWELL_VERSION="${PROJECT_VERSION}"
  LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING)
target_link_options(dwell-pass PRIVATE LINKER:-z,lazy LINKER:-z,nodelete)
set_target_properties(dwell-pass dwell-pass-core PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  VISIBILITY_INLINES_HIDDEN ON)
set_target_properties(dwell-pass PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")
